#if HAS_ENGINE
/// Something Seedbed could not do, with a message that names the cause and the fix.
///
/// ```swift
/// do {
///     _ = try Stubs(file: "feed.json")
/// } catch let error as SeedbedError where error.code == .invalidInput {
///     print(error.message)
/// }
/// ```
public struct SeedbedError: Error, Sendable, Equatable {
    /// The kind of an error.
    public struct Code: Sendable, Hashable {
        private let name: String

        /// A stub, a seed, a setting or a file is malformed or cannot be read.
        public static let invalidInput: Code = Code(name: "invalidInput")
        /// An input is past one of the documented limits.
        public static let tooLarge: Code = Code(name: "tooLarge")
        /// The app could not be found or started.
        public static let launchFailed: Code = Code(name: "launchFailed")
        /// A wait reached its time limit.
        public static let timedOut: Code = Code(name: "timedOut")
        /// The app ended before it did what the test waited for.
        public static let appEnded: Code = Code(name: "appEnded")
        /// The app's requests were not the expected ones.
        public static let verificationFailed: Code = Code(name: "verificationFailed")
        /// A loopback socket could not be opened or used.
        public static let socketFailed: Code = Code(name: "socketFailed")
        /// An output file could not be written.
        public static let writeFailed: Code = Code(name: "writeFailed")
    }

    /// The kind of this error.
    public let code: Code
    /// What happened and how to fix it. Control characters are escaped, so it is safe to print.
    public let message: String

    package init(_ code: Code, _ message: String) {
        self.code = code
        self.message = printable(message, keepingLines: true)
    }

    package static func invalid(_ message: String) -> SeedbedError { SeedbedError(.invalidInput, message) }

    /// `error` itself if it is Seedbed's, and otherwise its text as invalid input.
    package static func wrapping(_ error: any Error) -> SeedbedError { error as? SeedbedError ?? .invalid("\(error)") }

    /// `error`, with the place it came from in front of its message.
    package static func wrapping(_ error: any Error, in place: String) -> SeedbedError {
        SeedbedError((error as? SeedbedError)?.code ?? .invalidInput, "\(place): \(error)")
    }
}

extension SeedbedError: CustomStringConvertible, LocalizedError {
    /// The message.
    public var description: String { message }
    /// The message.
    public var errorDescription: String? { message }
}
#endif
