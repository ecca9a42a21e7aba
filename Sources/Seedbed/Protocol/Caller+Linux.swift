#if HAS_ENGINE && !canImport(Darwin)
// Foundation asks a protocol and makes it inside `resume()`, so the current task is the caller.
extension Caller {
    /// Who is resuming `task`.
    static func resuming(_ task: URLSessionTask?) -> Caller {
        #if AS_APPLE
        Interception.isOn.value ? Caller() : .unknown
        #else
        Caller()
        #endif
    }

    /// Whether a protocol meets its request inside `resume()`, and not some time later.
    package static var isPresentWhenRequestStarts: Bool {
        #if AS_APPLE
        false
        #else
        true
        #endif
    }
}
#endif
