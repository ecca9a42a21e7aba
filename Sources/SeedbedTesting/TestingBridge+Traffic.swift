// Swift Testing cannot be asked whether a test has failed. But it shows each issue to the matcher of
// `withKnownIssue`, and one that the matcher declines stays a failure.
//
// In a run with a failure or a variation, the matcher accepts each issue, as the finding will tell of it.
extension TestingBridge {
    /// The issues that the matcher has accepted, and that are yet to be hidden.
    @TaskLocal fileprivate static var accepted: Locked<[String]>?

    #if compiler(>=6.2)
    /// An accepted issue would still be shown as a known one. Only a trait can drop it.
    package func hidingComplaints(isolation: isolated (any Actor)?, during body: () async throws -> Void) async throws {
        guard let test = Test.current else { return try await body() }
        let accepted = Locked<[String]>([])
        let filter = IssueHandlingTrait.filterIssues { issue in
            accepted.withLock { keys in keys.firstIndex(of: issue.key).map { keys.remove(at: $0) } == nil }
        }
        try await withoutActuallyEscaping(body) { body in
            // Naming the actor keeps this closure on it. The trait awaits the body, which keeps its own isolation.
            _ = isolation
            nonisolated(unsafe) let body = body
            try await Self.$accepted.withValue(accepted) {
                try await filter.provideScope(for: test, testCase: Test.Case.current) { try await body() }
            }
        }
    }
    #endif

    package func watch(_ network: StubNetwork, during body: () throws -> Void) throws {
        let watch = FailureWatch(network: network)
        var result: Result<Void, any Error> = .success(())
        withKnownIssue(isIntermittent: true, { result = Result(catching: body) }, matching: watch.accepts)
        try watch.finish(result)
    }

    package func watch(
        _ network: StubNetwork, isolation: isolated (any Actor)?, during body: () async throws -> Void
    ) async throws {
        let watch = FailureWatch(network: network)
        var result: Result<Void, any Error> = .success(())
        await withKnownIssue(isIntermittent: true, isolation: isolation) {
            do { try await body() } catch { result = .failure(error) }
        } matching: {
            watch.accepts($0)
        }
        try watch.finish(result)
    }
}

/// Shows a network's traffic if an issue was recorded, or an error thrown, while it was open.
private struct FailureWatch: Sendable {
    let network: StubNetwork
    let sawFailure = Locked(false)

    @Sendable func accepts(_ issue: Issue) -> Bool {
        #if compiler(>=6.3)
        guard issue.isFailure else { return false }
        #endif
        sawFailure.exchange(true)
        network.sawFailure.exchange(true)
        guard let run = network.run.value else { return false }
        run.complain(issue.text, inFile: issue.sourceLocation?.fileName, line: issue.sourceLocation?.line)
        guard run.trial != nil else { return false }
        TestingBridge.accepted?.withLock { $0.append(issue.key) }
        return true
    }

    func finish(_ result: Result<Void, any Error>) throws {
        if case .failure = result, !Task.isCancelled { sawFailure.exchange(true) }
        if sawFailure.value, let report = FailureReport.publish(network, test: Test.current?.name ?? "A test") {
            attach(report)
        }
        try result.get()
    }

    private func attach(_ report: FailureReport) {
        #if compiler(>=6.2)
        Attachment.record([UInt8](report.page), named: report.fileName)
        #endif
    }
}

extension Issue {
    /// Tells the issue from others, both before and after it has become a known one.
    fileprivate var key: String { "\(sourceLocation.map(\.description) ?? "") \(kind)" }

    /// What failed, with the comments. A failure of Seedbed's own has its whole message as the comment.
    fileprivate var text: String {
        let (cause, notes) = ("\(kind)", comments.map(\.rawValue))
        if case .unconditional = kind, let last = notes.last { return last }
        if let last = notes.last, last.count > 20, cause.contains(last.prefix { !$0.isNewline }) { return last }
        return ([cause] + notes.filter { !$0.hasPrefix("//") }).joined(separator: "\n")
    }
}
