import SeedbedCore

extension Placeholder {
    /// Each placeholder in some bytes with the word before it, and the bytes without them.
    static func separated(from data: Data) -> (found: [(name: String, text: String)], rest: Data) {
        let bytes = [UInt8](data)
        var found: [(name: String, text: String)] = []
        var splice = Splice()
        for opening in [marker, hexMarker] {
            var index = bytes.offset(of: opening, from: 0)
            while index < bytes.count {
                let end = index + (length(in: bytes[index...]) ?? opening.count)
                let name = bytes[..<index].suffix(100).split { !$0.isNameCharacter }.last ?? []
                found.append((String(lossy: name), String(lossy: bytes[index..<end])))
                splice.replace(index..<end, with: "")
                index = bytes.offset(of: opening, from: end)
            }
        }
        return (found, splice.applied(to: data))
    }
}
