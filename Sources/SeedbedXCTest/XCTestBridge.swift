@_exported import SeedbedHost
@_exported import XCTest

/// Turns Seedbed's failures into XCTest's. The host finds this class by its name.
package final class XCTestBridge: FailureBridge {
    package static var active: (any FailureBridge)? { XCTestBridge() }

    package func record(_ failure: Failure) {
        XCTFail(failure.message, file: failure.site.file, line: failure.site.line)
    }

    package func stop(at failure: Failure) throws {
        _ = try XCTUnwrap(nil as Expected?, failure.message, file: failure.site.file, line: failure.site.line)
    }
}

/// Its name stands in XCTest's message.
private struct Expected {}
