#if !canImport(Darwin)
extension FailureObserver: XCTestObservation {
    static func register() { XCTestObservationCenter.shared.addTestObserver(FailureObserver()) }

    package func testCaseWillStart(_ testCase: XCTestCase) { testStarted(testCase) }
    package func testCaseDidFinish(_ testCase: XCTestCase) { testFinished(testCase) }

    /// XCTest has no attachments here.
    package func testCase(
        _ testCase: XCTestCase, didFailWithDescription text: String, inFile path: String?, atLine line: Int
    ) {
        complain(text, inFile: path, line: line)
        _ = reports(for: testCase)
    }
}
#endif
