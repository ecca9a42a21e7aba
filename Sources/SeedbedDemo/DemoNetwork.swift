#if HAS_ENGINE
import Seedbed
import SeedbedEngine

/// Stubs that run inside the app, with their own sequences, states and cookies.
///
/// A request that no stub matches fails and is logged, unless the stubs say `unmatched: .network`. It keeps no journal.
///
/// ```swift
/// let network = try DemoNetwork(stubs)
/// let model = FeedModel(session: network.session())
/// network.set(state: "offline")
/// ```
public final class DemoNetwork: Sendable {
    /// Names the stubs that one call added.
    public struct Handle: Sendable {
        fileprivate let layer: RunningStubs.Layer
    }

    let world: DemoWorld
    private let running: RunningStubs

    package var engine: Engine { world.engine }

    /// A network that answers from `stubs`. It throws for an invalid stub, with the stub's file and line.
    public init(_ stubs: Stubs) throws {
        world = DemoWorld()
        running = try RunningStubs(stubs, in: world.engine)
    }

    /// A session that answers from these stubs alone, whatever test or demo is running.
    public func session() -> URLSession { world.session() }

    /// A copy of `configuration` for such a session, to give to a client library.
    public func sessionConfiguration(_ configuration: URLSessionConfiguration = .ephemeral) -> URLSessionConfiguration {
        world.sessionConfiguration(configuration)
    }

    /// Adds stubs, which are tried before all earlier ones. If one is invalid, it throws and adds none.
    @discardableResult
    public func stub(_ first: Stub, _ rest: Stub...) throws -> Handle { try stub(Stubs([first] + rest)) }

    /// Adds a rule, which is tried before all earlier rules and every stub.
    @discardableResult
    @_disfavoredOverload
    public func stub(_ rule: Rule, file: StaticString = #filePath, line: UInt = #line) throws -> Handle {
        try stub(StubsBuilder.buildExpression(rule, file: file, line: line))
    }

    /// Adds a set of stubs, which are tried before all earlier ones.
    @discardableResult
    public func stub(_ stubs: Stubs) throws -> Handle { Handle(layer: try running.add(stubs)) }

    /// Removes the stubs that one call added.
    public func remove(_ handle: Handle) { running.remove(handle.layer) }

    /// Goes back to the first stubs, with sequences and items rewound and states cleared.
    public func reset() { running.reset() }

    /// The items of a collection among these stubs, to read and change while the app runs.
    public func items<Item>(in collection: StubCollection<Item>) throws -> StoredItems<Item> {
        try StoredItems(collection, in: engine)
    }

    /// The states that are set.
    public var states: Set<String> { engine.setStates }

    /// Sets a state, which turns on the stubs and rules that ask for it with `when`.
    public func set(state: String) { engine.set(state: state) }

    /// Clears a state.
    public func clear(state: String) { engine.clear(state: state) }
}

extension Stubs {
    /// A session that answers from these stubs, for a preview. Each has its own states, for as long as it lives.
    ///
    /// ```swift
    /// #Preview { FeedView(model: FeedModel(session: try! stubs.session())) }
    /// ```
    public func session() throws -> URLSession { try DemoNetwork(self).session() }

    /// A copy of `configuration` whose sessions answer from these stubs, to give to a client library.
    public func sessionConfiguration(_ configuration: URLSessionConfiguration = .ephemeral) throws
        -> URLSessionConfiguration
    {
        try DemoNetwork(self).sessionConfiguration(configuration)
    }
}
#endif
