// swift-format-ignore-file
// What the +Darwin files use and Linux lacks, declared as Apple's documentation has it. Nothing here is run.
import Foundation
import XCTest

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

// MARK: Core Foundation

public final class CFRunLoop {}
public typealias CFArray = [String]
public func CFRunLoopGetCurrent() -> CFRunLoop! { fatalError() }
public func CFRunLoopPerformBlock(_ loop: CFRunLoop!, _ mode: Any!, _ block: (() -> Void)!) {}
public func CFRunLoopWakeUp(_ loop: CFRunLoop!) {}

// MARK: Objective-C

public struct Selector {}
public func NSSelectorFromString(_ name: String) -> Selector { Selector() }
public func class_getClassMethod(_ class: AnyClass?, _ name: Selector) -> OpaquePointer? { nil }
public func class_getInstanceMethod(_ class: AnyClass?, _ name: Selector) -> OpaquePointer? { nil }
public func objc_getAssociatedObject(_ object: Any, _ key: UnsafeRawPointer) -> Any? { nil }
public func method_getImplementation(_ method: OpaquePointer) -> OpaquePointer { method }
public func method_setImplementation(_ method: OpaquePointer, _ new: OpaquePointer) -> OpaquePointer { method }
public func imp_implementationWithBlock(_ block: Any) -> OpaquePointer { fatalError() }

// MARK: Foundation

extension URLSession {
    public struct AsyncBytes: AsyncSequence, Sendable {
        public struct Iterator: AsyncIteratorProtocol, Sendable {
            public mutating func next() async throws -> UInt8? { nil }
        }

        public let task: URLSessionDataTask
        public func makeAsyncIterator() -> Iterator { Iterator() }
    }

    public struct DataTaskPublisher: Publisher {
        public typealias Output = (data: Data, response: URLResponse)
        public typealias Failure = URLError
        public init(request: URLRequest, session: URLSession) {}
    }

    public func bytes(for request: URLRequest, delegate: (any URLSessionTaskDelegate)? = nil) async throws
        -> (AsyncBytes, URLResponse)
    { fatalError() }
}

// MARK: Combine

public protocol Publisher<Output, Failure> {
    associatedtype Output
    associatedtype Failure: Error
}

extension Publisher {
    public func eraseToAnyPublisher() -> AnyPublisher<Output, Failure> { AnyPublisher() }
    public func handleEvents(receiveCancel: (() -> Void)? = nil) -> Self { self }
}

public struct AnyPublisher<Output, Failure: Error>: Publisher {}

public struct Deferred<Inner: Publisher>: Publisher {
    public typealias Output = Inner.Output
    public typealias Failure = Inner.Failure
    public init(createPublisher: @escaping () -> Inner) {}
}

public final class Future<Output, Failure: Error>: Publisher {
    public init(_ attemptToFulfill: @escaping (@escaping (Result<Output, Failure>) -> Void) -> Void) {}
}

// MARK: The C library

public let (CTL_KERN, KERN_PROC, KERN_PROC_ALL, KERN_PROC_PID): (Int32, Int32, Int32, Int32) = (0, 0, 0, 0)
public let (F_SETNOSIGPIPE, SO_NOSIGPIPE, POSIX_SPAWN_CLOEXEC_DEFAULT): (Int32, Int32, Int32) = (0, 0, 0)

public struct kinfo_proc {
    public var kp_proc: (p_pid: pid_t, p_comm: (CChar, CChar)) = (0, (0, 0))
    public var kp_eproc: (e_ppid: pid_t, e_pgid: pid_t) = (0, 0)
    public init() {}
}

public func sysctl(
    _ name: UnsafeMutablePointer<Int32>!, _ count: UInt32, _ old: UnsafeMutableRawPointer!,
    _ oldSize: UnsafeMutablePointer<Int>!, _ new: UnsafeMutableRawPointer!, _ newSize: Int
) -> Int32 { 0 }

extension siginfo_t {
    public var si_status: Int32 { 0 }
}

extension sigaction {
    public typealias Handler =
        @convention(c) (Int32, UnsafeMutablePointer<siginfo_t>?, UnsafeMutableRawPointer?) ->
        Void
    public var __sigaction_u: (__sa_sigaction: Handler?, __sa_handler: Int) {
        get { fatalError() }
        set {}
    }
}

// MARK: XCTest

public struct XCTIssue {
    public enum Severity { case warning, error }

    public var severity: Severity
    public var compactDescription: String
    public var sourceCodeContext: XCTSourceCodeContext
}

open class XCTSourceCodeContext: NSObject {
    open var location: XCTSourceCodeLocation? { nil }
}

open class XCTSourceCodeLocation: NSObject {
    open var fileURL: URL { fatalError() }
    open var lineNumber: Int { 0 }
}

open class XCTAttachment: NSObject {
    open var name: String?
    public init(data payload: Data, uniformTypeIdentifier identifier: String) {}
}

extension XCTestCase {
    public func add(_ attachment: XCTAttachment) {}
}

@MainActor
open class XCUIApplication: NSObject {
    open var launchArguments: [String] = []
    open var launchEnvironment: [String: String] = [:]
}

// swift-format-ignore
public enum objc_AssociationPolicy { case OBJC_ASSOCIATION_RETAIN }

// swift-format-ignore
public func objc_setAssociatedObject(_ object: Any, _ key: UnsafeRawPointer, _ value: Any?, _ policy: objc_AssociationPolicy) {}
