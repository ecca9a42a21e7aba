import SeedbedEngine

/// The bounds on a spec and on the work that it causes. The manual's "OpenAPI" page lists the same figures.
enum SpecLimits {
    static let fileBytes = 64 << 20
    /// The values of one file.
    static let values = 4_000_000
    /// What a file's aliases add to it, by ``Node/weight``.
    static let aliasBytes = 16 << 20
    static let files = 5000
    /// The URLs that one server's variables give.
    static let serverURLs = 32
    /// Schemas within each other, while one value is checked or made.
    static let schemaDepth = 1000
    /// Schemas applied in one check, and how many more each part of the checked value allows.
    static let checkSteps = (base: 100_000, perValue: 200)
    /// Schemas applied while one body is made.
    static let makeSteps = 200_000
    static let madeBytes = 1 << 20

    static func exceeded(_ message: String) -> SeedbedError { SeedbedError(.tooLarge, message) }
}

/// Runs `body` on a stack with room for ``SpecLimits/schemaDepth``. A task on Apple's platforms has only 512 KiB.
func withLargeStack<Value: Sendable>(_ body: @escaping @Sendable () throws -> Value) throws -> Value {
    let result = Locked<Result<Value, any Error>>(.failure(CancellationError()))
    let done = DispatchSemaphore(value: 0)
    let thread = Thread {
        result.exchange(withAutoreleasePool { Result(catching: body) })
        done.signal()
    }
    thread.stackSize = 32 << 20
    thread.qualityOfService = .userInitiated
    thread.start()
    done.wait()
    return try result.value.get()
}
