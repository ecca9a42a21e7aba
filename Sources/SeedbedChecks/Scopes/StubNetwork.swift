import Seedbed
import SeedbedEngine
import SeedbedIO

/// The network that a test gives its app: the stubs, which can change at any time, and the journal of requests.
///
/// A unit test's scope, a live launch and a `StubServer` each have one. A change holds for every request made after
/// the call returns.
///
/// ```swift
/// try network.stub(.get("/posts").status(500))
/// try await network.waitForRequest(.get("/posts"))
/// try network.verify(.post("/posts"), count: 0)
/// ```
///
/// A check also fails if it needs requests that the journal has dropped, or a body that the platform hides.
///
/// A failed verification or wait also throws a `SeedbedError`, which a closure's scope or the trait keeps from being
/// reported twice. After `useStubs` or `serveLive` it throws the error of `XCTUnwrap`, for the same reason. If you link
/// Seedbed as a static archive and use none of these two or the trait, a miss is thrown when its scope ends.
public final class StubNetwork: Sendable {
    /// Names the stubs that one call added.
    public struct Handle: Sendable {
        fileprivate let layer: RunningStubs.Layer
    }

    /// What is known of the app, which explains why no request came.
    package struct Peer {
        /// `nil` where there is nothing to attach: in a scope, and for a server.
        package var hasAttached: Bool?
        package var connections = 0
        /// Why a connection was turned away.
        package var refusal: String?
        /// How a launched app ended, until it is launched again.
        package var ending: String?
        package var isClosed = false

        /// An app that has ended may still have requests in its connection, so that must be gone too.
        var isGone: Bool { isClosed || ending != nil && connections == 0 }
    }

    package let engine: Engine
    package let peer = Monitor(Peer())
    /// Set if this is the network of one run of `withEachFailure` or `withEachVariation`.
    package let run = Locked<TestRun?>(nil)
    /// The servers that were started in this scope. What they have noted by its end is reported with it.
    let serverReports = Locked<[ServerReport]>([])
    /// Whether the test has failed or thrown while the network was open, where its framework lets that be seen.
    package let sawFailure = Locked(false)
    private let running: RunningStubs
    private let recorders = Locked<[any Recorder]>([])
    private let hasChanged = Locked(false)
    private let allowsMisses = Locked(false)
    private let hasReported = Locked(false)

    package init(_ stubs: Stubs, engine: Engine) throws {
        self.engine = engine
        let (opened, recorder) = try stubs.opened(in: engine)
        running = try RunningStubs(opened, in: engine)
        if let recorder { recorders.exchange([recorder]) }
    }

    /// The network of the innermost scope around the calling test. It throws outside every scope.
    public static var current: StubNetwork {
        get throws {
            guard let network = Scope.innermost?.network as? StubNetwork else {
                throw SeedbedError.invalid("No scope is open here. Give the test the .stubs trait, or call withStubs.")
            }
            return network
        }
    }

    // MARK: Changing the stubs

    /// Adds stubs, which are tried before all earlier ones. If one is invalid, it throws and adds none.
    @discardableResult
    public func stub(_ first: Stub, _ rest: Stub...) throws -> Handle { try stub(Stubs([first] + rest)) }

    /// Adds a rule, which is tried before all earlier rules and every stub.
    ///
    /// ```swift
    /// let offline = try network.stub(Rule.offline)
    /// network.remove(offline)
    /// ```
    @discardableResult
    @_disfavoredOverload
    public func stub(_ rule: Rule, file: StaticString = #filePath, line: UInt = #line) throws -> Handle {
        try stub(StubsBuilder.buildExpression(rule, file: file, line: line))
    }

    /// Adds a set of stubs, which are tried before all earlier ones, and takes on its policy if it has one.
    @discardableResult
    public func stub(_ stubs: Stubs) throws -> Handle {
        hasChanged.exchange(true)
        return Handle(layer: try running.add(opening(stubs)))
    }

    /// Removes the stubs that one call added, and their policy, so that those which they overrode answer again.
    public func remove(_ handle: Handle) { running.remove(handle.layer) }

    /// Removes the stubs that were declared for this route, and with these conditions if any are given.
    ///
    /// It throws if there is none, since that is usually a typing mistake.
    public func remove(_ pattern: RequestPattern) throws {
        hasChanged.exchange(true)
        guard engine.remove(try matcher(for: pattern.encoded(by: running.first.coding?.encoder))) == 0 else { return }
        let routes = engine.stubs.map(\.stub.pattern.description)
        let hint = routes.isEmpty ? "" : " Nearest: \(nearest(to: pattern.description, among: routes))"
        throw SeedbedError.invalid("There is no stub for \(pattern) to remove.\(hint)")
    }

    /// Puts `stubs` in place of all the present ones and their policy, in one step, and clears every state.
    public func replace(with stubs: Stubs) throws {
        try running.add(opening(stubs), replacing: true)
        hasChanged.exchange(true)
    }

    /// Goes back to the first stubs and policy, with sequences and items rewound and states cleared. The journal stays.
    public func reset() {
        running.reset()
        hasChanged.exchange(false)
    }

    /// Keeps misses from failing the test, for a test that makes one on purpose. The requests still fail.
    public func allowMisses() { allowsMisses.exchange(true) }

    // MARK: The journal

    /// The requests so far, in order. Only the latest 20,000 are kept, and only 256 MiB of them.
    public var journal: [JournalEntry] { engine.history.entries }

    /// The journal's requests that no stub matched, whether they failed or went to the network.
    public var misses: [JournalEntry] { journal.filter { $0.stub == nil } }

    /// The stubs that have answered no request, apart from a spec's.
    public var unusedStubs: [Stub] { engine.unusedStubs }

    /// Empties the journal, so that later waits and verifications see only later requests.
    public func clearJournal() { engine.clearJournal() }

    // MARK: Inside

    private func opening(_ stubs: Stubs) throws -> Stubs {
        let (opened, recorder) = try stubs.opened(in: engine)
        if let recorder { recorders.withLock { $0.append(recorder) } }
        return opened
    }

    /// A new engine with the stubs of `scope` and of those around it, as they were when each opened.
    static func rewound(_ scope: Scope?) throws -> Engine? {
        guard let scope, let network = scope.network as? StubNetwork else { return nil }
        guard !network.hasChanged.value else {
            throw SeedbedError.invalid(
                "Each run starts from the first stubs of the scope at \(scope.site), which have been changed. "
                    + "Make that change inside the body that is run again.")
        }
        guard network.running.first.recorderName == nil else {
            throw SeedbedError.invalid(
                "The scope at \(scope.site) is recording, so its stubs cannot be used for many runs. Give "
                    + "Stubs(recording:) to withEachFailure or withEachVariation itself.")
        }
        let outer = try rewound(scope.parent)
        let engine = Engine(parent: outer)
        try engine.add(network.running.first)
        for state in network.states { engine.set(state: state) }
        return engine
    }

    func matcher(for pattern: RequestPattern) throws -> Matcher {
        do {
            return Matcher(pattern, url: try pattern.compiled(), ignoresOrigin: engine.ignoresOrigin)
        } catch {
            throw SeedbedError.wrapping(error, in: "\(pattern) (\(pattern.sourceText))")
        }
    }

    /// Keeps `close` from returning failures, for an owner that logs them as they happen.
    package func skipReport() { hasReported.exchange(true) }

    /// Fails every request from now on, and returns what should fail the test that `site` is in.
    package func close(reason: String, site: CallSite) -> [Failure] {
        let problems = engine.close(reason: reason)
        peer.update { $0.isClosed = true }
        guard !hasReported.exchange(true) else { return [] }
        let (contracts, unaudited) = engine.unaudited
        let unchecked: [Failure] = engine.hostMismatch.map { [Failure(message: $0, site: site)] } ?? []
        let found =
            failures(of: problems, site: site) + serverReports.exchange([]).flatMap { $0.take() }
            + contracts.breaches(of: unaudited).map { Failure(message: $0, site: $1 ?? site) } + unchecked
        let hasFailed = sawFailure.value || found.contains { !$0.isWarning } || Reporter.bridge?.hasTestFailed == true
        return found + recorders.exchange([]).compactMap { $0.finish(testHasFailed: hasFailed) }
    }

    /// What should fail the test so far, and has not been returned before. The network stays open.
    func takeFailures(site: CallSite) -> [Failure] {
        hasReported.value ? [] : failures(of: engine.takeProblems(), site: site)
    }

    private func failures(of problems: [Engine.Problem], site: CallSite) -> [Failure] {
        problems.filter { !$0.isMiss || !allowsMisses.value }.map {
            Failure(message: $0.message, site: $0.site ?? site, isWarning: $0.isWarning)
        }
    }
}

extension StubNetwork.Peer {
    /// Why the stubs have done nothing, if the app was to attach and has not.
    package var attachmentProblem: String? {
        guard hasAttached == false else { return nil }
        return refusal.map { "The app never attached: \($0)." } ?? Self.neverAttached
    }

    package static let neverAttached = """
        The app never attached, so no stub was used. Likely causes:
          - It is a release build, which ignores UI-TESTING unless it calls Config.allowSeedsInRelease().
          - Its session did not come from Config.urlSession or Config.sessionConfiguration(_:).
          - It has not used Config yet; reading Config.mode at start-up attaches it.
          - It was launched before it was seeded, or not at all.
        """
}
