#if HAS_ENGINE
/// The files that a request uploads, which are known by their checksums as they may be large or binary.
struct UploadCondition {
    struct Upload: Equatable {
        /// The field of a multipart body, or `nil` for the whole body.
        var field: String?
        var name: ValueCondition?
        var checksum: String?
    }

    let uploads: [Upload]
}

extension UploadCondition: Condition {
    static let key = "uploads"

    init(from reader: StubReader) throws {
        var uploads: [Upload] = []
        try reader.json.array {
            var upload = Upload()
            try reader.fields(["field", "name", "checksum"]) { key in
                switch key {
                case "field": upload.field = try reader.json.string()
                case "checksum": upload.checksum = try reader.json.string().lowercased()
                default:
                    let name = try reader.json.tree()
                    upload.name = name.wildcard ?? name.string.map(ValueCondition.equal)
                    try upload.name?.validate()
                    if upload.name == nil { throw SeedbedError.invalid("expected a string, found \(name.typeName)") }
                }
            }
            uploads.append(upload)
        }
        self.uploads = uploads
    }

    var written: JSON {
        .array(
            uploads.map {
                .fields([
                    "field": $0.field.map(JSON.string), "name": $0.name?.json, "checksum": $0.checksum.map(JSON.string),
                ])
            })
    }

    func adding(_ other: Self) -> Self { Self(uploads: uploads + other.uploads) }

    func describe(in outline: inout RequestOutline) { outline.isComplete = false }

    func differences(from request: ParsedRequest) -> [Difference] {
        func shown(_ name: String?, _ checksum: String?) -> String {
            [name, checksum.map { "checksum \($0)" }].compactMap { $0 }.joined(separator: " with ")
        }
        let files = Self.files(in: request)
        return uploads.compactMap { upload in
            let rivals = files.filter { $0.field == upload.field }
            let holds = rivals.contains {
                upload.name?.accepts($0.name, in: request.trial) ?? true
                    && $0.checksum == upload.checksum ?? $0.checksum
            }
            guard !holds else { return nil }
            return Difference(
                upload.field.map { "upload \(quoted($0))" } ?? "upload",
                has: rivals.first.map { shown($0.name.map(quoted), $0.checksum) },
                wants: shown(upload.name?.wanted(named: "") ?? "a file", upload.checksum))
        }
    }

    var fingerprints: [Int] { uploads.compactMap(\.checksum?.hashValue) }

    static func fingerprints(of request: ParsedRequest) -> [Int] { files(in: request).map(\.checksum.hashValue) }

    private static func files(in parsed: ParsedRequest) -> [(field: String?, name: String?, checksum: String)] {
        let request = parsed.request.decompressed
        guard let parts = FormField.parts(of: request), !parts.isEmpty else {
            return [(nil, nil, parsed.json?.checksum ?? request.body.checksum)]
        }
        return parts.filter(\.isFile).map { ($0.name, $0.fileName, request.body[$0.content].checksum) }
    }
}

extension JSON {
    /// It is the same whatever the order of keys and the white space.
    var checksum: String { Data(sortingKeys.compactText().utf8).checksum }

    private var sortingKeys: JSON {
        switch self {
        case .array(let elements): .array(elements.map(\.sortingKeys))
        case .object(let members):
            .object(members.sorted { $0.key < $1.key }.map { Member($0.key, $0.value.sortingKeys) })
        default: self
        }
    }
}
#endif
