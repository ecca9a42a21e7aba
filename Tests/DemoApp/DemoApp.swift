import SeedbedDemo
import SeedbedIntercept

/// An app that switches to a demo and back. A demo holds for a whole process, so the tests launch this one.
///
/// Its arguments are a scenario and the origin of a server that answers "real". It uses only the public API.
@main
enum DemoApp {
    static let origin = CommandLine.arguments[2]
    static let stubs = Stubs {
        Stub.get("/**").header("Set-Cookie", "demo=1; Path=/").text("demo")
        Stub.get("/**").matching(header: "Cookie", .glob("real=*")).text("mixed")
        Stub.get("/cookie").matching(header: "Cookie", "demo=1").text("demo cookie")
        Stub.get("/passed").network()
        Stub.get("/open").streaming(ResponseStream())
        Stub.get("/chunks").chunk("one").chunk("two", after: .seconds(3600))
        Stub.get("/hang").chunk("one").hang()
        Stub.socket("/live").send("hello")
        Stub.socket("/silent").hang()
    }

    static func main() async throws {
        switch CommandLine.arguments[1] {
        case "switch": try await switchBackAndForth()
        case "race": try await race(count: Int(CommandLine.arguments[3]) ?? 0)
        case "open": try await stopWhileOpen()
        case "unprepared":
            Config.interceptAllSessions()
            do { try Demo.start(stubs) } catch { print(error) }
        case "shared":
            Config.interceptAllSessions()
            Demo.prepare()
            print(await get("/before", with: URLSession.shared))
            try Demo.start(stubs)
            print(await get("/a", with: URLSession.shared))
        default:
            let session = Config.urlSession
            do { try Demo.start(stubs) } catch { print(error) }
            print(await get("/a", with: session))
        }
    }

    static func get(_ path: String, with session: any URLSessionProtocol) async -> String {
        let data = try? await session.data(from: URL(string: origin + path)!).0
        return data.map { String(decoding: $0, as: UTF8.self) } ?? "failed"
    }

    /// One session of each door, made before any demo. They are kept, as Linux can crash on freeing a real session.
    static let sessions: [any URLSessionProtocol] = {
        Demo.prepare()
        return [Config.urlSession, URLSession(configuration: Config.sessionConfiguration())]
    }()

    static func switchBackAndForth() async throws {
        for session in sessions {
            var answers = [await get("/before", with: session)]
            let network = try Demo.start(stubs)
            for path in ["/a", "/cookie", "/passed", "/a?miss"] { answers.append(await get(path, with: session)) }
            try network.stub(Rule.offline)
            answers += [await get("/a", with: session), "\(Demo.isRunning)"]
            Demo.stop()
            answers += [await get("/after", with: session), "\(Demo.isRunning)"]
            print(answers.joined(separator: ", "))
        }
    }

    static func stopWhileOpen() async throws {
        try Demo.start(stubs)
        let socket = Config.urlSession.webSocketTask(with: URL(string: "ws" + origin.dropFirst(4) + "/live")!)
        socket.resume()
        _ = try await socket.receive()
        let silent = Config.urlSession.webSocketTask(with: URL(string: "ws" + origin.dropFirst(4) + "/silent")!)
        silent.resume()
        var streams: [(path: String, bytes: URLSessionBytes)] = []
        for path in ["/open", "/chunks", "/hang"] {
            streams.append((path, try await Config.urlSession.bytes(from: URL(string: origin + path)!).0))
        }
        Demo.stop()
        func report(_ name: String, _ error: any Error) {
            print(name, error.localizedDescription.hasSuffix("its demo has ended.") ? "ended" : "\(error)")
        }
        for (path, bytes) in streams {
            do { for try await _ in bytes {} } catch { report(path, error) }
        }
        do { _ = try await silent.receive() } catch { report("/silent", error) }
        do { _ = try await socket.receive() } catch { print("the socket ended") }
    }

    /// Switches as often as it is told to, and counts the switches. The count is odd while one is under way.
    final class Switch: @unchecked Sendable {
        private let lock = NSLock()
        private let turn = NSLock()
        private var count = 0

        var value: Int { lock.withLock { count } }

        func flip() throws {
            try turn.withLock {
                lock.withLock { count += 1 }
                if Demo.isRunning { Demo.stop() } else { try Demo.start(stubs) }
                lock.withLock { count += 1 }
            }
        }
    }

    /// Prints the path of each request that got the real answer, and each that got an answer which it should not have.
    static func race(count: Int) async throws {
        let (sessions, switches, workers) = (sessions, Switch(), 8)
        let lines = try await withThrowingTaskGroup(of: [String].self) { group in
            for worker in 0..<workers {
                group.addTask {
                    var lines: [String] = []
                    for number in stride(from: worker, to: count, by: workers) {
                        if number % 41 == 0 { try switches.flip() }
                        let before = switches.value
                        let answer = await get("/\(number)", with: sessions[worker % 2])
                        let isSteady = before % 2 == 0 && switches.value == before
                        let allowed = isSteady ? [before % 4 == 0 ? "real" : "demo"] : ["real", "demo", "failed"]
                        lines.append(
                            !allowed.contains(answer) ? "wrong: \(answer)" : answer == "real" ? "/\(number)" : "-")
                    }
                    return lines
                }
            }
            return try await group.reduce([], +)
        }
        print(lines.joined(separator: "\n"))
    }
}
