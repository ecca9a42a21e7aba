#if canImport(Darwin)
extension FailureObserver: XCTestObservation {
    /// XCTest takes an observer only on the main thread, which is free while an async test runs.
    static func register() {
        let add: @Sendable () -> Void = { XCTestObservationCenter.shared.addTestObserver(FailureObserver()) }
        if Thread.isMainThread { add() } else { DispatchQueue.main.async(execute: add) }
    }

    package func testCaseWillStart(_ testCase: XCTestCase) { testStarted(testCase) }
    package func testCaseDidFinish(_ testCase: XCTestCase) { testFinished(testCase) }

    package func testCase(_ testCase: XCTestCase, didRecord issue: XCTIssue) {
        #if compiler(>=6.3)
        guard issue.severity == .error else { return }
        #endif
        let location = issue.sourceCodeContext.location
        complain(issue.compactDescription, inFile: location?.fileURL.path, line: location?.lineNumber)
        for report in reports(for: testCase) {
            let attachment = XCTAttachment(data: report.page, uniformTypeIdentifier: "public.html")
            attachment.name = report.fileName
            testCase.add(attachment)
        }
    }
}
#endif
