import SeedbedTesting
import TestSupport

/// A request to `https://a.test`, and its answer.
struct Call: Sendable, CustomTestStringConvertible {
    static let origin = "https://a.test"
    static let form = ["Content-Type": MediaType.form]

    var route: String
    var answer: String
    var body: String?
    var headers: [String: String]
    var status: Int
    var answerHeaders: [String: String]
    /// Further members of its entry's `response`.
    var extra: [JSON.Member] = []

    init(
        _ route: String, _ answer: String = "", body: String? = nil, headers: [String: String] = [:], status: Int = 200,
        type: String? = nil, answerHeaders: [String: String] = [:]
    ) {
        self.route = route
        self.answer = answer
        self.body = body
        self.headers = headers
        self.status = status
        self.answerHeaders = answerHeaders
        self.answerHeaders["Content-Type"] = type ?? (JSON.isValid(Data(answer.utf8)) ? MediaType.json : nil)
    }

    var testDescription: String { shortened("\(route) \(body ?? "") \(answer)", to: 90) }
    var method: String { route.cut(at: " ").before }
    var url: String { Self.origin + (route.cut(at: " ").after ?? "") }
    /// What `send` gives if the call gets its own answer.
    var outcome: String { "\(status) \(answer)".trimmed }

    var entry: JSON {
        func pairs(_ headers: [String: String]) -> JSON {
            .array(headers.sorted(by: <).map { .fields(["name": .string($0.key), "value": .string($0.value)]) })
        }
        let request = JSON.fields([
            "method": .string(method), "url": .string(url), "headers": pairs(headers),
            "postData": body.map { .fields(["text": .string($0)]) },
        ])
        let response = JSON.fields([
            "status": .integer(status), "headers": pairs(answerHeaders), "content": .fields(["text": .string(answer)]),
        ])
        return .fields([
            "startedDateTime": .string("2026-03-01T10:00:00.000Z"), "request": request,
            "response": .object((response.members ?? []) + extra),
        ])
    }

    func send(through door: ClientDoor = .direct) async -> String {
        await door.session().fetch("\(method) \(url)", body: body, headers: headers)
    }
}

/// What `Call.send` gives for a request that no stub answers.
let miss = "resourceUnavailable"

extension Scratch {
    func archive(_ entries: [JSON], name: String = "in.har") throws -> String {
        try write(name, JSON.fields(["log": .fields(["entries": .array(entries)])]).compactText())
    }

    /// Imports the calls into `stubs.json`.
    @discardableResult
    func imported(
        _ calls: [Call], ifExists: Recording.IfExists = .replace, redaction: Redaction = Redaction(),
        ignoring: [String] = []
    ) throws -> Recording {
        let source = try archive(calls.map(\.entry), name: "\(UUID()).har")
        defer { unlink(source) }
        return try RecordingFile(self["stubs.json"], ifExists: ifExists, ignoring: ignoring)
            .save(har: source, hosts: [], redaction: redaction)
    }

    var everythingWritten: String { get throws { try files.map(read).joined() } }

    /// What each call gets from a file, in one scope.
    func replay(_ calls: [Call], from name: String = "stubs.json", through door: ClientDoor = .direct) async throws
        -> [String]
    {
        var stubs = try Stubs(file: self[name])
        stubs.unmatched = .fail
        var answers: [String] = []
        _ = try await CaughtFailures.of {
            try await withStubs(stubs) { _ in
                for call in calls { answers.append(await call.send(through: door)) }
            }
        }
        return answers
    }
}

/// A token of the right form, signed by nobody.
func madeUpJWT(_ claims: String = #"{"sub":"ann","exp":1772362800}"#, signature: String = "c2lnbmVkIGJ5IG5vYm9keQ")
    -> String
{
    let parts = [#"{"alg":"HS256","typ":"JWT"}"#, claims].map {
        Data($0.utf8).base64EncodedString().filter { $0 != "=" }
    }
    return (parts + [signature]).joined(separator: ".")
}

/// The armour of a private key around `content`.
func madeUpKey(_ content: String) -> String {
    ["-----BEGIN", "PRIVATE KEY-----\n\(content)\n-----END", "PRIVATE KEY-----\n"].joined(separator: " ")
}

func multipart(_ parts: (name: String, file: String?, content: String)..., boundary: String = "B") -> String {
    parts.map { name, file, content in
        let fileName = file.map { "; filename=\"\($0)\"" } ?? ""
        return "--\(boundary)\r\nContent-Disposition: form-data; name=\"\(name)\"\(fileName)\r\n\r\n\(content)\r\n"
    }.joined() + "--\(boundary)--\r\n"
}
