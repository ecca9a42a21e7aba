#if HAS_ENGINE
/// The stubs of a test's network or a demo's: the first ones, and those that are added later.
package struct RunningStubs: Sendable {
    /// Names the stubs that one call added.
    package struct Layer: Sendable {
        fileprivate let engine: ObjectIdentifier
        fileprivate let number: Int
    }

    package let first: Stubs
    private let engine: Engine

    package init(_ first: Stubs, in engine: Engine) throws {
        self.first = try first.replayingRecordings()
        self.engine = engine
        try add(self.first)
    }

    /// Later stubs take the encoder and the decoder of the first.
    @discardableResult
    package func add(_ given: Stubs, replacing: Bool = false) throws -> Layer {
        let stubs = try given.replayingRecordings()
        for warning in stubs.warnings { warn(warning) }
        let number = try engine.add(first.coding.map(stubs.coded) ?? stubs, replacing: replacing)
        return Layer(engine: ObjectIdentifier(engine), number: number)
    }

    package func remove(_ layer: Layer) {
        if layer.engine == ObjectIdentifier(engine) { engine.remove(layer: layer.number) }
    }

    package func reset() {
        // They were accepted once, so they cannot throw now.
        _ = try? engine.add(first, replacing: true)
    }
}
#endif
