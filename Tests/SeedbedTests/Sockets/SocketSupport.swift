import SeedbedTesting
import TestSupport

/// Nothing listens here, and it is no other machine.
let socketURL = "ws://127.0.0.1:9/chat"

extension URLSessionProtocol {
    func opened(_ url: String = socketURL, protocols: [String] = []) -> any URLSessionWebSocketTaskProtocol {
        let task = webSocketTask(with: URL(string: url)!, protocols: protocols)
        task.resume()
        return task
    }
}

extension URLSessionWebSocketTaskProtocol {
    /// The next message's text or bytes, or the name of the error.
    func next() async -> String {
        do {
            let message = try await receive()
            if case .string(let text) = message { return text }
            if case .data(let data) = message { return "\(Array(data))" }
            return "unknown"
        } catch let error as POSIXError {
            return [.ENOTCONN: "closed", .ECONNRESET: "dropped", .EMSGSIZE: "too long"][error.code] ?? "\(error)"
        } catch {
            return (error as? URLError).map { ErrorNames.name(of: $0.errorCode) } ?? "\(error)"
        }
    }

    var status: Int? { (response as? HTTPURLResponse)?.statusCode }
}
