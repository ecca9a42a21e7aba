import SeedbedEngine

/// What `Stubs(file:)` reads with. The engine finds this class by its name.
package final class AllFormats: AnyFormatReader {
    /// The linker drops a class that nothing mentions from a static archive, so the test products call this.
    package static func link() { OtherFormats.reader.exchange(self) }

    package static func stubs(at path: String) throws -> Stubs { try StubInput(path: path).stubs() }

    package static func stubs(in text: Data, name: String) throws -> Stubs {
        try StubInput(text: text, name: name).stubs()
    }
}
