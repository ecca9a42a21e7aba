import SeedbedEngine

/// How a set of stubs compares with the real server.
///
/// ```swift
/// let report = try await DriftCheck(stubs).run()
/// for finding in report.findings where finding.verdict == .drift { print(finding.stub, finding.differences) }
/// ```
public struct DriftReport: Sendable, CustomStringConvertible {
    /// What became of one stub.
    public struct Verdict: Sendable, Hashable {
        package let name: String

        /// The server still answers as the stub does.
        public static let same: Verdict = Verdict(name: "same")
        /// The status, the media type or the JSON's shape differs.
        public static let drift: Verdict = Verdict(name: "drift")
        /// The stub's request was not sent.
        public static let skipped: Verdict = Verdict(name: "skipped")
        /// The request was sent, and got no answer.
        public static let failed: Verdict = Verdict(name: "failed")
    }

    /// The result for one stub.
    public struct Finding: Sendable {
        /// The stub's route, and where it was declared.
        public let stub: String
        /// What became of it.
        public internal(set) var verdict: Verdict
        /// Each way in which the server has drifted.
        public internal(set) var differences: [String] = []
        /// New fields, or why the stub was skipped or failed.
        public internal(set) var notes: [String] = []
        /// What was sent and what came back, if the stub has drifted.
        var observed: (request: StubRequest, answer: Reply)?
    }

    /// One finding for each stub, in their order.
    public let findings: [Finding]

    /// Whether any stub has drifted.
    public var hasDrift: Bool { count(.drift) > 0 }
    /// Whether at least one stub was compared, and every request that was sent got an answer.
    public var isConclusive: Bool { count(.failed) == 0 && count(.skipped) < findings.count }

    /// Each stub with something to say, and the totals.
    public var description: String {
        let lines = findings.filter { $0.verdict != .same || !$0.notes.isEmpty }.flatMap { finding in
            let marked =
                finding.verdict == .skipped || finding.verdict == .failed
                ? finding.notes : finding.notes.map { "note: " + $0 }
            return ["\(finding.verdict.name): \(finding.stub)"]
                + (finding.differences + marked).map { "  " + printable($0) }
        }
        let totals =
            "\(count(.same)) same, \(count(.drift)) drifted, \(count(.skipped)) skipped, \(count(.failed)) failed."
        return (lines + [totals + (count(.skipped) == findings.count ? " Nothing was checked." : "")]).joined(
            separator: "\n")
    }

    private func count(_ verdict: Verdict) -> Int { findings.count { $0.verdict == verdict } }
}
