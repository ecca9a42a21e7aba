@_exported import SeedbedHost
@_exported import Testing

/// Turns Seedbed's failures into issues. `Reporter` finds this class by its name.
package final class TestingBridge: FailureBridge {
    package static var active: (any FailureBridge)? { isInTestTask ? TestingBridge() : nil }
    package static var isInTestTask: Bool { Test.current != nil }

    /// Swift Testing gives a case no public identity, but it makes the suite and runs the case in one task.
    package static var runningTest: TestID? {
        guard let test = Test.current else { return nil }
        return TestID(name: "\(test.id)", task: test.isParameterized ? withUnsafeCurrentTask { $0?.hashValue } : nil)
    }

    package static func start() { AllFormats.link() }

    package func failRunningTest(_ message: String) {
        guard let test = Test.current else { return }
        Issue.record(Cause(message), Comment(rawValue: message), sourceLocation: test.sourceLocation)
    }

    package func record(_ failure: Failure) {
        Issue.record(
            Cause(failure.message), Comment(rawValue: failure.message), sourceLocation: location(of: failure.site))
    }

    #if compiler(>=6.3)
    package func warn(_ warning: Failure) {
        Issue.record(Comment(rawValue: warning.message), severity: .warning, sourceLocation: location(of: warning.site))
    }
    #endif

    package func stop(at failure: Failure) throws {
        let problem: Cause? = Cause(failure.message)
        try #require(problem == nil, Comment(rawValue: failure.message), sourceLocation: location(of: failure.site))
    }

    private func location(of site: CallSite) -> SourceLocation {
        let module = Test.current?.sourceLocation.moduleName ?? "Tests"
        return SourceLocation(
            fileID: "\(module)/\(site.fileName)", filePath: "\(site.file)", line: max(Int(clamping: site.line), 1),
            column: 1)
    }
}

/// A failure's first line. Swift Testing heads an issue with an error or a compared value, never with a comment.
private struct Cause: Error, Equatable, CustomStringConvertible {
    let description: String

    init(_ message: String) { description = String(message.prefix { !$0.isNewline }) }
}
