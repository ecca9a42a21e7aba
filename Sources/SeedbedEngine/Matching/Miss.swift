#if HAS_ENGINE
/// Explains why no stub answers a request.
enum Miss {
    /// - Parameters:
    ///   - stubs: Of several that are equally near, the first is named.
    ///   - states: The states that are set.
    static func explain(_ request: ParsedRequest, among stubs: [InstalledStub], states: Set<String>) -> String {
        let heading = "No stub matches \(request.request)"
        let distances = stubs.map {
            $0.matcher.distance(to: request, others: unmetRequirements(of: $0, states: states).count)
        }
        guard let nearest = zip(stubs, distances).min(by: { $0.1 < $1.1 })?.0 else {
            return heading + "\nThere are no stubs."
        }
        if let overrun = request.trial.overrun { return heading + "\nThe nearest stub cannot be told: " + overrun }
        let lines =
            nearest.matcher.differences(from: request, owner: "the stub")
            + unmetRequirements(of: nearest, states: states)
        let hint = replayHint(for: request, nearest: nearest.matcher, differences: lines.count).map { "\n" + $0 }
        return "\(heading)\nNearest: \(nearest.stub)" + lines.map { "\n  " + $0 }.joined() + (hint ?? "")
            + (stubs.contains { $0.stub.pattern.replays == .recording } ? "\n" + addingAdvice : "")
    }

    private static let addingAdvice =
        "To add it to the recording, set \(Setting.record)=new for Stubs(recording:), or give seedctl record --append."

    /// The states and the `times` that keep a stub from answering any request now.
    private static func unmetRequirements(of stub: InstalledStub, states: Set<String>) -> [String] {
        var lines = stub.requiredStates.filter { !states.contains($0) }.map { "state: \(quoted($0)) is not set" }
        lines += stub.excludedStates.filter(states.contains).map { "state: \(quoted($0)) is set" }
        if stub.isUsedUp, let times = stub.stub.times {
            lines.append("times: the stub has already answered its \(counted(times, "request"))")
        }
        return lines
    }

    /// Tells how to mend a recording that a request misses by one field.
    ///
    /// - Parameter differences: How many ways there are in which the request differs from the stub.
    private static func replayHint(for request: ParsedRequest, nearest: Matcher, differences: Int) -> String? {
        let isArchive = nearest.pattern.replays == .archive
        guard differences == 1, nearest.pattern.replays != nil,
            let name = nearest.differences(from: request).first?.field, !name.isEmpty,
            !(RouteRequests.validators + ["Range"]).contains(name)
        else { return nil }
        let wantsHeader = nearest.pattern.conditions.outline.headers.contains {
            $0.name == name && $0.condition == .any
        }
        if wantsHeader { return "The app sent \(quoted(name)) when this was recorded. Check why it no longer does." }
        let word = name.utf8.allSatisfy(\.isNameCharacter) ? name : shellQuoted(name)
        return "If \(quoted(name)) is new on each run, \(isArchive ? "import the archive" : "record again") with "
            + "--ignore \(shortened(word)) (ignoring:)."
    }
}
#endif
