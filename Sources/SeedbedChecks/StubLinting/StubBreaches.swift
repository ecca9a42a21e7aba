import SeedbedEngine

extension Stubs {
    /// One message for each stub that breaks the set's contracts, or one that says that they are all for other hosts.
    package var breaches: [String] {
        // A collection that cannot be read is refused where the stubs are installed.
        let mismatch = contracts.hostMismatch(with: all + ((try? collectionRoutes) ?? []))
        return mismatch.map { [$0] } ?? contracts.breaches(of: all).map(\.message)
    }
}

extension [any Contract] {
    /// One message for each of `stubs` that breaks the contracts, and its line. A spec's own stubs are left out.
    package func breaches(of stubs: [Stub]) -> [(message: String, site: CallSite?)] {
        guard !isEmpty else { return [] }
        return stubs.filter { !$0.isFallback }.compactMap { stub in
            let lines = breaches { $0.breaches(in: stub) }
            guard !lines.isEmpty else { return nil }
            return ((["The stub \(stub) breaks the spec."] + lines).joined(separator: "\n  "), stub.pattern.site)
        }
    }
}
