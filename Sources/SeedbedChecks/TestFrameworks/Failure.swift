import Seedbed
import SeedbedEngine

/// Something that fails a test, or that its author should know, and the line to show it at.
package struct Failure: Sendable {
    package let message: String
    package let site: CallSite
    package let isWarning: Bool

    package init(message: String, site: CallSite, isWarning: Bool = false) {
        self.message = message
        self.site = site
        self.isWarning = isWarning
    }

    /// Writes it to standard error as a compiler would, which editors turn into a link.
    package func print(as level: String = "warning") {
        printError(printable("\(site.file):\(site.line): \(level): \(message)", keepingLines: true))
    }
}
