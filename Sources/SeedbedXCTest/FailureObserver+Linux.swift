#if !canImport(Darwin)
import SeedbedHost
import XCTest

extension FailureObserver: XCTestObservation {
    static func register() { XCTestObservationCenter.shared.addTestObserver(FailureObserver()) }

    func testCaseDidFinish(_ testCase: XCTestCase) { forgetNetworks() }

    /// XCTest has no attachments here.
    func testCase(_ testCase: XCTestCase, didFailWithDescription _: String, inFile _: String?, atLine _: Int) {
        _ = reports(for: testCase)
    }
}
#endif
