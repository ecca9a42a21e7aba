// Swift Testing cannot be asked whether a test has failed. But it shows each issue to the matcher of
// `withKnownIssue`, and one that the matcher declines stays a failure.
extension TestingBridge {
    package func watch(_ network: StubNetwork, during body: () throws -> Void) throws {
        let watch = FailureWatch(network: network)
        var result: Result<Void, any Error> = .success(())
        withKnownIssue(isIntermittent: true, { result = Result(catching: body) }, matching: watch.declines)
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
            watch.declines($0)
        }
        try watch.finish(result)
    }
}

/// Shows a network's traffic if an issue was recorded, or an error thrown, while it was open.
private struct FailureWatch: Sendable {
    let network: StubNetwork
    let sawFailure = Locked(false)

    @Sendable func declines(_ issue: Issue) -> Bool {
        #if compiler(>=6.3)
        guard issue.isFailure else { return false }
        #endif
        sawFailure.exchange(true)
        var text = "\(issue.kind)"
        if case .unconditional = issue.kind, let comment = issue.comments.last { text = comment.rawValue }
        network.failureRun.value?.complain(
            text, inFile: issue.sourceLocation?.fileName, line: issue.sourceLocation?.line)
        return false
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
