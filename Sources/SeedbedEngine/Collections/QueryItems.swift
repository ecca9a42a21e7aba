#if HAS_ENGINE
/// The query of a request to a collection. What it throws is the cause of a 400.
struct QueryItems {
    let all: [FormField]
    private let base: String

    init(of request: StubRequest) {
        let (base, query) = request.url.cut(at: "#").before.cut(at: "?")
        (self.base, all) = (base, FormField.parse(query ?? ""))
    }

    func values(_ name: String?) -> [String] { all.filter { $0.name == name }.map(\.value) }

    /// The words between commas in all the values of an item.
    func words(_ name: String?) -> [String] {
        values(name).flatMap { $0.pieces(",") }.map(\.trimmed).filter { !$0.isEmpty }
    }

    /// The item's one value, unless that is empty.
    func text(_ name: String?) throws -> String? { try only(name).flatMap { $0.isEmpty ? nil : $0 } }

    func number(_ name: String?, from least: Int) throws -> Int? {
        guard let text = try only(name) else { return nil }
        if let number = Int32(text), number >= least { return Int(number) }
        throw SeedbedError.invalid(
            "\(name ?? "") is \(quoted(text)), and must be a whole number from \(least) to \(Int32.max)")
    }

    /// The request's URL with another value for one item.
    func url(setting name: String, to value: String, dropping dropped: String? = nil) -> String {
        let items = all.filter { $0.name != name && $0.name != dropped } + [FormField(name: name, value: value)]
        return base + "?"
            + items.map { percentEncoded($0.name) + "=" + percentEncoded($0.value) }.joined(separator: "&")
    }

    private func only(_ name: String?) throws -> String? {
        let values = Set(values(name))
        guard values.count <= 1 else { throw SeedbedError.invalid("\(name ?? "") has several values; give one") }
        return values.first
    }
}
#endif
