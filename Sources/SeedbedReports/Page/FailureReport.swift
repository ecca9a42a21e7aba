import SeedbedChecks
import SeedbedEngine
import SeedbedIO

/// The traffic page of a test that has failed, for its framework to attach.
package struct FailureReport: Sendable {
    /// Where pages are written too.
    @TaskLocal package static var folder: String? = ProcessInfo.processInfo.environment[Setting.reports]

    /// Each report so far, by its test and its last request.
    private static let made = Locked<Set<String>>([])
    private static let loggedRequests = 10

    package let fileName: String
    package let page: Data

    /// Logs the last requests, and writes the page to the folder.
    ///
    /// It gives `nil` where a scope inside this one has already shown the same traffic, and for a run that is excused.
    package static func publish(_ network: StubNetwork, test: String) -> FailureReport? {
        let run = network.run.value
        guard run?.isExcused != true else { return nil }
        let test = run?.trial.map { "\(test) under \($0)" } ?? test
        let (entries, dropped) = network.engine.history
        let last = entries.last.map { "\($0.number) \($0.start.timeIntervalSince1970)" } ?? ""
        guard made.withLock({ $0.insert("\(test) \(last)").inserted }) else { return nil }

        let words: [Substring] = test.split { !$0.isLetter && !$0.isNumber && $0 != "_" }
        let name = String(words.joined(separator: "-").unicodeScalars.prefix(50))
        let report = FailureReport(
            fileName: "\(name)-\(UUID().uuidString.prefix(8)).html", page: TrafficPage(title: test).html(of: network))
        var lines = summary(of: entries, dropped: dropped, test: test)
        if let folder, !folder.isEmpty { lines.append(report.write(to: folder)) }
        warn(lines.joined(separator: "\n"))
        return report
    }

    /// A heading, and a line for each of the last requests.
    package static func summary(of entries: [JournalEntry], dropped: Int, test: String) -> [String] {
        let total = dropped + entries.count
        let shown = entries.suffix(loggedRequests)
        var lines: [String] = ["\(test) failed after \(counted(total, "request"))\(total == 0 ? "." : ":")"]
        if total > loggedRequests { lines.append("  …") }
        return lines + shown.indices.map { "  \(dropped + $0 + 1). \(shown[$0])" }
    }

    /// Returns a line for the log. The test has failed already, so a failure here is only told.
    private func write(to folder: String) -> String {
        do {
            try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
            try writeFile(page, to: "\(folder)/\(fileName)", replacing: false, isDurable: false)
            return "Traffic page: \(folder)/\(fileName)"
        } catch {
            return "The traffic page cannot be written to \(Setting.reports): \(error.localizedDescription)"
        }
    }
}
