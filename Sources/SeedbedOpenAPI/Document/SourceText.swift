import SeedbedEngine

/// The text of one file, in UTF-8 with LF line endings, which turns an offset into a line and a column.
final class SourceText: Sendable {
    let path: String
    let bytes: [UInt8]
    private let lineStarts: [Int]

    init(_ data: Data, path: String) throws {
        guard data.count <= SpecLimits.fileBytes else {
            throw Limits.exceeded(printable(path), size: data.count, limit: SpecLimits.fileBytes)
        }
        var bytes: [UInt8] = []
        var lineStarts = [0]
        var followsReturn = false
        bytes.reserveCapacity(data.count)
        for byte in Array(try utf8Text(of: data, name: path)) {
            let character = Unicode.Scalar(byte)
            if character == "\r" || character == "\n" && !followsReturn {
                bytes.append(ASCII.lineFeed)
                lineStarts.append(bytes.count)
            } else if character != "\n" {
                bytes.append(byte)
            }
            followsReturn = character == "\r"
        }
        self.path = path
        self.bytes = bytes
        self.lineStarts = lineStarts
    }

    func line(at offset: Int) -> Int {
        var candidates = lineStarts.indices
        while candidates.count > 1 {
            let middle = candidates.lowerBound + candidates.count / 2
            candidates = lineStarts[middle] <= offset ? middle..<candidates.upperBound : candidates.lowerBound..<middle
        }
        return candidates.lowerBound + 1
    }

    /// "path:line:column".
    func place(at offset: Int) -> String {
        let line = line(at: offset)
        let before = String(lossy: bytes[lineStarts[line - 1]..<min(offset, bytes.count)])
        return "\(printable(path)):\(line):\(before.unicodeScalars.count + 1)"
    }

    func error(_ cause: String, at offset: Int, code: SeedbedError.Code = .invalidInput) -> SeedbedError {
        SeedbedError(code, "\(place(at: offset)): \(cause)")
    }
}
