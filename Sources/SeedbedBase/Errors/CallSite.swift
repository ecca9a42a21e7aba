#if HAS_ENGINE
/// A line of the user's code.
package struct CallSite: Sendable, CustomStringConvertible {
    package let file: StaticString
    package let line: UInt

    package init(_ file: StaticString, _ line: UInt) {
        self.file = file
        self.line = line
    }

    package var fileName: String { String("\(file)".split(separator: "/").last ?? "") }
    package var description: String { "\(fileName):\(line)" }
}
#endif
