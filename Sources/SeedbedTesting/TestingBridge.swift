@_exported import SeedbedHost
@_exported import Testing

/// Turns Seedbed's failures into issues. The host finds this class by its name.
package final class TestingBridge: FailureBridge {
    package static var active: (any FailureBridge)? { Test.current == nil ? nil : TestingBridge() }

    package func record(_ failure: Failure) {
        Issue.record(Comment(rawValue: failure.message), sourceLocation: location(of: failure.site))
    }

    package func stop(at failure: Failure) throws {
        let isAsExpected = false
        try #require(isAsExpected, Comment(rawValue: failure.message), sourceLocation: location(of: failure.site))
    }

    private func location(of site: CallSite) -> SourceLocation {
        let module = Test.current?.sourceLocation.moduleName ?? "Tests"
        return SourceLocation(
            fileID: "\(module)/\(site.fileName)", filePath: "\(site.file)", line: max(Int(clamping: site.line), 1),
            column: 1)
    }
}
