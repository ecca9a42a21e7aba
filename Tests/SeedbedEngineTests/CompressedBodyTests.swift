import SeedbedEngine
import TestSupport
import Testing

struct CompressedBodyTests {
    /// `{"n":1}` in gzip.
    private static let gzip = "H4sIAAAAAAACA6tWylOyMqwFAH47S9QHAAAA"

    private func request(_ base64: String, coding: String) throws -> StubRequest {
        let body = try #require(Data(base64Encoded: base64))
        return StubRequest(method: "POST", url: api + "/p", headers: ["content-encoding": coding], body: body)
    }

    @Test(arguments: [
        (gzip, "gzip"), (gzip, " X-GZIP, identity"), ("eJyrVspTsjKsBQAIawIW", "deflate"), ("q1bKU7IyrAUA", "deflate"),
        ("H4sIAAAAAAACA6tWylMCAMJtrYgEAAAAH4sIAAAAAAACA7MyrAUAZ7NUPgMAAAA=", "gzip"), ("eyJuIjoxfQ==", "UTF-8"),
    ])
    func aBodyIsMatchedDecoded(body: String, coding: String) throws {
        let request = try request(body, coding: coding)
        for stub in [Stub.post("/p").matching(json: ["n": 1]), .post("/p").matching(text: #"{"n":1}"#)] {
            #expect(try Engine([stub]).match(request) != nil)
        }
        #expect(try request.decode([String: Int].self) == ["n": 1])
    }

    @Test func soIsAForm() throws {
        #expect(try request("H4sIAAAAAAACA0u0NVRLsq3QrgQAYIbAiAkAAAA=", coding: "gzip").form("b") == "x y")
    }

    @Test func everyCutAndAWrongChecksumAreErrors() throws {
        let whole = try #require(Data(base64Encoded: Self.gzip))
        var wrong = whole
        wrong[wrong.count - 5] ^= 1
        let cuts: [Data] = whole.indices.map { whole[..<$0] }
        for data in cuts + [wrong, whole + Data([1, 2, 3])] {
            #expect(
                thrown { try inflated(data, name: "it") }
                    == "it is not gzip or deflate data, or is damaged or cut short")
        }
    }

    @Test func dataThatGrowsPastTheLimitIsRefused() throws {
        // A mebibyte of zeros, in gzip twice.
        let twice = "H4sIAAAAAAACA5Pv5mAAASbmtwcNGYGMQwu++udyxC9gGAWjYBSMOGDHLPPKYjkDgwADACPwtJAbBAAA"
        #expect(try request(twice, coding: "gzip, gzip").decodedBody == Data(count: 1 << 20))
        let once = try request(twice, coding: "gzip").decodedBody
        #expect(
            thrown { try inflated(once, name: "it", limit: 512 << 10) }
                == "it, once decompressed, is too large: over the limit of 512 KiB (524288 bytes)")
    }
}
