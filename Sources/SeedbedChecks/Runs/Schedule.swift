import SeedbedEngine

/// The runs that have a trial, and what was left out.
package struct Schedule: Sendable {
    package static let mostRuns = 1000

    /// Each request's are together.
    package let runs: [TestRun]
    /// The names of the kinds that were asked for.
    let kinds: [String]
    /// What was not tried, each with its reason.
    let leftOut: [String]

    init(runs: [TestRun], kinds: [String], leftOut: [String]) {
        self.runs = runs
        self.kinds = kinds
        self.leftOut = leftOut
    }

    /// Only the run that `SEEDBED_FAILURE` names.
    package init(chosen run: TestRun) { self.init(runs: [run], kinds: [run.trial?.kindName ?? ""], leftOut: []) }

    // MARK: Once the runs are over

    /// A message for each request that met its trial in none of its runs, since those have shown nothing.
    package func untried(for owner: RunOwner) -> [String] {
        if let unknown = runs.first?.unknownName { return [unknown] }
        var seen = metKeys
        return runs.compactMap { run in
            guard let target = run.trial?.target, seen.insert(target.key).inserted else { return nil }
            return
                "\(target) \(run.failure == nil ? "was never varied" : "never failed"), as the app asked for it only "
                + "in the first run. Start each run with a fresh app and empty caches, or leave the request out with "
                + "\(owner.option("except"))."
        }
    }

    /// A warning for each run that passed although it has shown nothing.
    ///
    /// The last request of a stub may have a value in its URL that is new in each run, so only the table tells of that.
    package var unjudged: [(trial: any Trial, message: String)] {
        let met = metKeys
        return runs.compactMap { run in
            guard let trial = run.trial, let doubt = run.doubt, run.complaints.isEmpty, !run.isExcused,
                met.contains(trial.target.key), run.wasMet || trial.target.lastURL == nil
            else { return nil }
            return (trial, "\(trial) is not judged: \(doubt).")
        }
    }

    private var metKeys: Set<[String?]> { Set(runs.filter(\.wasMet).compactMap { $0.trial?.target.key }) }

    /// A row for each request and a column for each kind, and then what was left out.
    package var table: String {
        var requests: [String] = []
        var results: [[String]: [String]] = [:]
        for run in runs {
            guard let trial = run.trial else { continue }
            let request = trial.target.description
            if !requests.contains(request) { requests.append(request) }
            results[[request, trial.kindName], default: []].append(Self.result(of: run))
        }
        let columns = kinds.filter { kind in requests.contains { results[[$0, kind]] != nil } }
        let rows =
            [[""] + columns]
            + requests.map { request in [request] + columns.map { Self.cell(for: results[[request, $0]] ?? []) } }
        let excused = runs.filter(\.isExcused).map { run in
            let hidden = run.complaints.first.map { ". Then: " + shortened($0.text.pieces("\n")[0]) } ?? ""
            return "\(run.trial?.description ?? ""): \(run.doubt ?? "")\(hidden)"
        }
        let sections = [("Not judged:", excused), ("Left out:", leftOut)].filter { !$1.isEmpty }
        return (Self.aligned(rows) + sections.flatMap { [$0] + $1.map { "  " + printable($0) } }).joined(
            separator: "\n")
    }

    private static func result(of run: TestRun) -> String {
        guard run.wasMet else { return "not met" }
        return run.doubt != nil ? "no stub" : run.complaints.isEmpty ? "ok" : "FAILED"
    }

    /// One run's result, or how many runs had each.
    private static func cell(for results: [String]) -> String {
        guard results.count > 1 else { return results.first ?? "-" }
        return Set(results).sorted().map { result in "\(results.count { $0 == result }) \(result)" }
            .joined(separator: ", ")
    }

    private static func aligned(_ rows: [[String]]) -> [String] {
        let widths = rows[0].indices.map { column in rows.map { $0[column].count }.max() ?? 0 }
        return rows.map { row in
            let padded = zip(row.dropLast(), widths).map { $0 + String(repeating: " ", count: $1 - $0.count + 2) }
            return padded.joined() + (row.last ?? "")
        }
    }
}
