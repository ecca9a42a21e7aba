/// A mistake on the command line, which gives exit status 2.
struct Misuse: Error {
    let message: String

    init(_ message: String) { self.message = message }
}
