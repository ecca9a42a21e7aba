import SeedbedTesting
import TestSupport

/// A sign-in gives a token, which then stands in a body that is not text.
struct BinaryBodyTests {
    private static let secret = "Wd5nK8qT3vZc7Ry2Mh6XbP9s"
    /// A line of text with the secret in it, compressed in three ways.
    private static let gzip: String = "H4sIAAAAAAACA8vLL0lVCE8xzfO2KAwxLotKNg+qNPLNMItICrAsVsgDyeIiACynBj07AAAA"
    private static let zlib: String = "eJzLyy9JVQhPMc3ztigMMS6LSjYPqjTyzTCLSAqwLFbIA8niIgBf3xS8"
    private static let zip: String =
        "UEsDBBQAAAAIAAAAIQAspwY9JAAAADsAAAABAAAAYcvLL0lVCE8xzfO2KAwxLotKNg+qNPLNMItICrAsVsgDyeIiAFBLAQIU"
        + "AxQAAAAIAAAAIQAspwY9JAAAADsAAAABAAAAAAAAAAAAAACAAQAAAABhUEsFBgAAAAABAAEALwAAAEMAAAAAAA=="

    private static func bytes(_ before: [UInt8], _ text: String, _ after: [UInt8] = []) -> Data {
        Data(before) + Data(text.utf8) + Data(after)
    }

    private static func protobuf(_ text: String) -> Data {
        let length = UInt8(text.utf8.count)
        return bytes([0x12, length + 2, 0x0A, length], text, [0x18, 0xFF, 0x01])
    }

    private static func grpc(_ text: String) -> Data {
        Data([0, 0, 0, 0, UInt8(protobuf(text).count)]) + protobuf(text)
    }

    private static func messagePack(_ text: String, key: String = "a") -> Data {
        bytes([0x81, 0xA0 + UInt8(key.utf8.count)], key) + bytes([0xA0 + UInt8(text.utf8.count)], text)
    }

    private static func cbor(_ text: String, key: String = "a") -> Data {
        let length = UInt8(text.utf8.count)
        return bytes([0xA1, 0x60 + UInt8(key.utf8.count)], key)
            + bytes(length < 24 ? [0x60 + length] : [0x78, length], text)
    }

    private static let image = bytes([0x89, 0x50, 0x4E, 0x47, 0, 1], secret, [0, 0xFF])

    private func entry(_ path: String, _ answer: Data, type: String, sending body: Data = Data()) -> JournalEntry {
        let request = StubRequest(
            method: body.isEmpty ? "GET" : "POST", url: Call.origin + path, headers: [:], body: body)
        var entry = JournalEntry(request)
        entry.reply = Reply(body: answer, mediaType: type)
        return entry
    }

    private var signIn: JournalEntry {
        entry("/login", Data(#"{"access_token":"\#(Self.secret)"}"#.utf8), type: MediaType.json)
    }

    private func redacted(_ answer: Data, type: String) -> Data {
        Redactor(Redaction()).redacted([signIn, entry("/me", answer, type: type)])[1].responseBody
    }

    @Test(arguments: [true, false])
    func aFormatThatCanBeReadGetsThePlaceholderAndStaysValid(isTyped: Bool) {
        let formats: [(type: String, make: (String) -> Data)] = [
            ("application/x-protobuf", Self.protobuf), ("application/msgpack", { Self.messagePack($0) }),
            ("application/cbor", { Self.cbor($0) }),
        ]
        for (type, make) in formats {
            #expect(redacted(make(Self.secret), type: isTyped ? type : MediaType.binary) == make("REDACTED"), "\(type)")
        }
        #expect(redacted(Self.grpc(Self.secret), type: "application/grpc-web+proto") == Self.grpc("REDACTED"))
    }

    @Test func namesAreReadInMessagePackAndCBOR() {
        #expect(
            redacted(Self.messagePack("hunter", key: "password"), type: "application/msgpack")
                == Self.messagePack("REDACTED0001", key: "password"))
        #expect(
            redacted(Self.cbor("hunter", key: "password"), type: "application/cbor")
                == Self.cbor("REDACTED0001", key: "password"))
    }

    @Test func aBinaryPropertyListIsSearched() throws {
        let list: [String: Any] = [
            "user": ["password": "hünter", "age": 7, "isNew": true] as [String: Any], "echo": [Self.secret],
        ]
        let body = try PropertyListSerialization.data(fromPropertyList: list, format: .binary, options: 0)
        struct Profile: Decodable, Equatable {
            struct User: Decodable, Equatable {
                let password: String
                let age: Int
                let isNew: Bool
            }
            let user: User
            let echo: [String]
        }
        #expect(
            try PropertyListDecoder().decode(Profile.self, from: redacted(body, type: "application/x-plist"))
                == Profile(user: .init(password: "REDACTED0001", age: 7, isNew: true), echo: ["REDACTED"]))
    }

    @Test func whatCannotBeCleanedIsLeftOut() throws {
        let compressed = try [Self.gzip, Self.zlib, Self.zip].map { try #require(base64Decoded($0)) }
        let wide = try Data([1, 2, 0xFF, 0]) + #require(Self.secret.data(using: .utf16LittleEndian))
        for body in compressed + [
            Self.bytes([], "bplist00", [0xD1, 1]), Self.image, wide, Data([0, 1]) + compressed[0] + Data([7]),
        ] {
            #expect(redacted(body, type: MediaType.binary) == Data())
        }
    }

    @Test func aBinaryBodyWithNoSecretStays() throws {
        let bodies = try [
            Self.protobuf("k2Lq83nWz5Tc"), Self.messagePack("hello"), Self.image, #require(base64Decoded(Self.zip)),
        ]
        let entries = bodies.map { entry("/a", $0, type: MediaType.binary) }
        #expect(Redactor(Redaction()).redacted(entries).map(\.responseBody) == bodies)
    }

    @Test func aJWTIsFoundWithNoNameBesideIt() {
        let body = Self.bytes([0x89, 0, 1], madeUpJWT(), [0])
        #expect(redacted(body, type: "image/png") == Data())
    }

    @Test func aPartAndASocketsMessageAreBodiesToo() {
        func parts(_ content: Data) -> Data {
            Data("--B\r\nContent-Disposition: form-data; name=\"f\"; filename=\"f\"\r\n\r\n".utf8) + content
                + Data("\r\n--B--\r\n".utf8)
        }
        let type = "multipart/form-data; boundary=B"
        var both = entry("/a", parts(Self.protobuf(Self.secret)), type: type, sending: parts(Self.image))
        both.request.headers["Content-Type"] = type
        var log = SocketLog()
        for data in [Self.cbor(Self.secret), Self.image] {
            log.append(JournalMessage(.data(data), isFromApp: false, time: .zero))
        }
        both.socket = log
        let result = Redactor(Redaction()).redacted([signIn, both])[1]
        #expect(result.responseBody == parts(Self.protobuf("REDACTED")))
        #expect(result.request.body == Data())
        #expect(result.socket?.messages.map(\.message.data) == [Self.cbor("REDACTED")])
    }

    @Test func anUploadIsRecordedWithoutTheSecretInItsName() throws {
        let scratch = try Scratch()
        let head = "--B\r\nContent-Disposition: form-data; name=\"f\"; filename=\"\(Self.secret).png\"\r\n\r\n"
        let body = Data(head.utf8) + Self.image + Data("\r\n--B--\r\n".utf8)
        var upload = entry("/files", Data(), type: MediaType.text, sending: body)
        upload.request.headers["Content-Type"] = "multipart/form-data; boundary=B"
        let recording = try RecordingFile(scratch["stubs.json"], ifExists: .fail)
            .save([signIn, upload], redaction: Redaction())
        #expect(recording.warnings == [])
        #expect(try !scratch.everythingWritten.hasBytes(Self.secret))
    }

    @Test func aRecordedBodyThatWasLeftOutIsNamedAndFailsItsRequest() async throws {
        let scratch = try Scratch()
        let recording = try RecordingFile(scratch["stubs.json"], ifExists: .fail)
            .save([signIn, entry("/me.png", Self.image, type: "image/png")], redaction: Redaction())
        #expect(try !scratch.everythingWritten.hasBytes(Self.secret))
        #expect(recording.warnings.map { $0.hasPrefix("GET https://a.test/me.png fails on replay") } == [true])
        let failures = try await CaughtFailures.of {
            try await withStubs(Stubs(file: scratch["stubs.json"])) { _ in _ = await Call("GET /me.png").send() }
        }
        #expect(failures.contains { $0.message.hasBytes("holds a secret") })
    }

    @Test func binaryRequestsThatSendTheTokenBackStillPickTheirAnswers() throws {
        let scratch = try Scratch()
        func body(_ token: String, _ number: UInt8) -> Data { Self.protobuf(token) + Data([0x20, number]) }
        let calls = [1, 2].map { (number: UInt8) in
            entry("/rpc", Data("\(number)".utf8), type: MediaType.text, sending: body(Self.secret, number))
        }
        _ = try RecordingFile(scratch["stubs.json"], ifExists: .fail).save([signIn] + calls, redaction: Redaction())
        let engine = Engine(unmatched: .fail)
        try engine.add(Stubs(file: scratch["stubs.json"]))
        let answers = [2, 1, 3].map { (number: UInt8) -> String? in
            let request = StubRequest(
                method: "POST", url: Call.origin + "/rpc", headers: [:], body: body("REDACTED", number))
            return engine.match(request).map { String(lossy: $0.stub.response.reply.body) }
        }
        #expect(answers == ["2", "1", nil])
    }

    @Test func noBytesMakeAReaderTrap() {
        var random = SeededRandom(seed: 5)
        let samples = [
            Self.grpc(Self.secret), Self.protobuf(Self.secret), Self.messagePack(Self.secret), Self.cbor(Self.secret),
        ]
        for _ in 0..<400 {
            var body = random.pick(samples)
            body.insert(
                contentsOf: (0..<random.number(1...9)).map { _ in UInt8(random.number(0...255)) },
                at: random.number(0...3))
            let type = "application/" + random.pick(["grpc", "x-protobuf", "msgpack", "cbor"])
            #expect(!String(lossy: redacted(body, type: type)).hasBytes(Self.secret))
        }
    }
}
