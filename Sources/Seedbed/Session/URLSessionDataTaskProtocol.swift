import SeedbedEngine

/// A task that a ``URLSessionProtocol`` made. Foundation's data, upload and download tasks conform.
public protocol URLSessionDataTaskProtocol: AnyObject, Sendable {
    /// Starts the task.
    func resume()
    /// Ends the task with `URLError.cancelled`, unless it has ended.
    func cancel()
}
