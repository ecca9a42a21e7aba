import SeedbedTesting
import TestSupport

struct UnsavedBodyTests {
    @Test(
        arguments: [
            (#"{"size":9}"#, "its body was not saved"), (#"{"size":-1}"#, "its body was not saved"),
            (#"{"size":9,"text":"ab"}"#, "its body is cut"), (#"{"text":"?","encoding":"base64"}"#, "not valid base64"),
            (#"{"_file":"gone.txt"}"#, "not in the archive's folder"),
        ], ["in.har", "stubs.json"])
    func anEntryWithoutItsBodyFailsItsRequests(content: (json: String, reason: String), file: String) async throws {
        let scratch = try Scratch()
        var call = Call("GET /a")
        call.extra = [JSON.Member("content", try #require(JSON(parsing: Data(content.json.utf8))))]
        _ = try RecordingFile(scratch["stubs.json"], ifExists: .fail)
            .save(har: scratch.archive([call.entry]), hosts: [], redaction: Redaction())
        var answer = ""
        let failures = try await CaughtFailures.of {
            try await withStubs(Stubs(file: scratch[file])) { _ in answer = await call.send() }
        }
        #expect(!answer.hasPrefix("200"))
        #expect(failures.contains { $0.message.hasBytes(content.reason) })
    }
}
