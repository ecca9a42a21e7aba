import SeedbedEngine

/// Headers that change from one run to the next, or that describe the way between client and server.
package enum VolatileHeaders {
    private static let names = wordSet(
        """
        date age expires via alt-svc nel report-to reporting-endpoints server-timing x-runtime x-timer x-served-by
        x-varnish x-vercel-id x-azure-ref
        """)
    private static let fragments = wordSet(
        """
        request-id requestid trace correlation ratelimit rate-limit x-cache cache-status cf-ray x-amz-cf x-amz-id x-amzn
        nonce request-start transaction-id
        """)

    static func contains(_ header: Header) -> Bool {
        let name = header.name.lowercased()
        return names.contains(name) || fragments.contains(where: name.hasBytes)
            || ["-time", "-date", "-timestamp"].contains(where: name.hasSuffix) || header.value.hasBytes("'nonce-")
    }

    /// The others, sorted by name.
    package static func removed(from headers: [Header]) -> [Header] {
        headers.filter { !contains($0) }.sorted { $0.name.lowercased() < $1.name.lowercased() }
    }
}
