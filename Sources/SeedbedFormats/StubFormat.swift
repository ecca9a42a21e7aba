import SeedbedEngine

/// A kind of file that stands wherever a stub file can, on the test's side.
///
/// A new one is a folder beside this file, and an entry in `stubFormats`.
package protocol StubFormat: Sendable {
    /// What a message calls such a file, as in "a HAR file".
    var name: String { get }

    /// Whether the input is meant as this format, even if it is broken.
    func recognizes(_ input: StubInput) -> Bool
    /// The input's stubs, with their `files`, and a warning for each thing that was skipped. A format that is known
    /// only to be refused by its name throws here.
    func stubs(in input: StubInput) throws -> Stubs
    /// For recorded traffic, the requests whose URL `keeps` accepts, so that an import can redact them. The default is
    /// `nil`, and an import then writes the stubs as they are.
    func capture(in input: StubInput, keeps: (String) -> Bool) throws -> Capture?
}

/// The first that recognizes an input reads it. What none recognizes is read as a stub file.
package let stubFormats: [any StubFormat] = [
    JSONServerFormat(), OtherToolFormat(), WireMockFormat(), DVRFormat(), OpenAPIFormat(), HARFormat(),
]

extension StubFormat {
    package func capture(in input: StubInput, keeps: (String) -> Bool) throws -> Capture? { nil }
}
