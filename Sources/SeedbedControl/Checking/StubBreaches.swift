import SeedbedCore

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
