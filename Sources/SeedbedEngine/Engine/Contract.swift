#if HAS_ENGINE
/// Rules that stubs and traffic are held to, such as an OpenAPI spec's. What implements it stays on the test's side.
///
/// Each check gives one sentence for each breach, or `nil` if the rules are for another host.
package protocol Contract: AnyObject, Sendable {
    func breaches(in stub: Stub) -> [String]?
    func breaches(in entry: JournalEntry, answeredBy stub: Stub?, ignoresOrigin: Bool) -> [String]?
    /// Says that it has checked nothing, if it is for none of `stubs` and they are for other hosts.
    func hostMismatch(with stubs: [Stub]) -> String?
}

extension [any Contract] {
    /// Several contracts can be for one host, so it is enough to keep to one.
    package func breaches(_ check: (any Contract) -> [String]?) -> [String] {
        compactMap(check).min { $0.count < $1.count } ?? []
    }

    /// Says that nothing is checked, if that holds for each of the contracts.
    package func hostMismatch(with stubs: @autoclosure () -> [Stub]) -> String? {
        let messages = compactMap { $0.hostMismatch(with: stubs()) }
        return messages.count == count ? messages.first : nil
    }
}
#endif
