#if HAS_ENGINE
extension StubReader {
    /// Reads one of a file's `rules`.
    func rule() throws -> Rule {
        let start = try json.start()
        var (chance, seed): (Double?, Int?)
        var rule = Rule(
            try stub(defaultPattern: Rule.all.pattern, otherKeys: ["chance", "seed"]) { key in
                if key == "seed" { seed = try self.seed() } else { chance = try number() }
            })
        rule.chance = chance
        rule.seed = seed
        try located(at: start) { _ = try rule.compiled() }
        return rule
    }

    func seed() throws -> Int {
        let text = try scalar().trimmed
        guard let seed = Int(text) ?? Double(text).flatMap(Int.init(exactly:)) else {
            throw SeedbedError.invalid("a seed is a whole number")
        }
        return seed
    }
}
#endif
