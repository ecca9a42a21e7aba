import SeedbedCore

extension ValueMaker {
    func strings(_ all: [Schema], for slot: Slot) throws -> [JSON] {
        let length = Count.tightest(all.map(\.length))
        try charge(length.least)
        let plausible = Plausible(name: slot.name, format: all.lazy.compactMap(\.format).first)
        var texts = [slot.variant, slot.variant + 1].map { variant in
            let text = plausible.text(variant: variant)
            let padded = text + String(repeating: "x", count: max(0, length.least - text.count))
            return String(variant == 0 ? padded.prefix(length.most) : padded.suffix(length.most))
        }
        for pattern in all.compactMap(\.pattern) {
            let stretches =
                [3, 1, 0, 2, 8] + (length.least > 0 ? (0...8).map { length.least - $0 } + [length.least / 2] : [])
            texts += stretches.compactMap { pattern.sample(stretch: max(0, $0), variant: slot.variant) }
        }
        return texts.map(JSON.string)
    }

    func numbers(_ all: [Schema], for slot: Slot, allowsFractions: Bool) -> [JSON] {
        let lowest = all.flatMap(\.minimums).map(\.limit).max()
        let highest = all.flatMap(\.maximums).map(\.limit).min()
        let plausible = Plausible(name: slot.name, format: all.lazy.compactMap(\.format).first).number
        let variant = Double(slot.variant)
        var values = [plausible + variant]
        if let low = lowest?.value { values += [low.rounded(.up) + variant, low.rounded(.up) + variant + 1] }
        if let high = highest?.value { values += [high.rounded(.down) - variant, high.rounded(.down) - variant - 1] }
        if let low = lowest?.value, let high = highest?.value { values.append(low + (high - low) / (2 + variant)) }
        if !allowsFractions { values = values.map { $0.rounded(.down) } }
        if let step = all.compactMap(\.multipleOf).max()?.value {
            let factors = values.flatMap { value in (0..<12).map { (value / step).rounded(.down) + Double($0) } }
            // Other validators divide in floating point, so the quotient should come out whole there too.
            values = factors.compactMap { Double(String(format: "%.15g", $0 * step)) }
                .filter { ($0 / step).rounded() == $0 / step }
            values = values.filter { $0 != 0 } + [0]
        }
        let made = values.filter(\.isFinite).map { value in Int64(exactly: value).map { String($0) } ?? String(value) }
        let limits = [lowest, highest].compactMap { $0?.integer.map { String($0) } }
        return (made + limits).map(JSON.number)
    }
}
