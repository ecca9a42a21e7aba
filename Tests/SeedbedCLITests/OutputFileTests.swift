import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct OutputFileTests {
    private static let line =
        #"{"method":"GET","url":"https://a.test/a","headers":{},"stub":null,"network":false,"status":null}"# + "\n"

    let space: Workspace

    init() throws { space = try Workspace() }

    private func serve(journal: String, _ options: String...) async throws {
        try await Launcher.command([space.seedctl, "serve", space.file, "--journal", journal] + options).drive { app in
            try await app.waitForOutput("\n")
            app.send(signal: SIGTERM)
            try await app.finish()
        }
    }

    @Test func aJournalReplacesNoOtherFileAndTheCommandNeverStarts() async throws {
        let other = try space.scratch.write("other.jsonl", Self.line + "Mine\n")
        let result = try await space.command("run", space.file, "--journal", other, "--", "echo", "started").run()
        #expect(result.status == 1 && result.output == "")
        #expect(result.errorOutput.hasBytes("\(other) exists, and is not a journal that Seedbed wrote."))
        #expect(try space.scratch.read("other.jsonl") == Self.line + "Mine\n")
    }

    @Test func aJournalReplacesAnEarlierOneAndAnyFileByForce() async throws {
        try await serve(journal: space.scratch.write("earlier", Self.line))
        try await serve(journal: space.scratch.write("other", "Mine"), "--force")
        #expect(try ["earlier", "other"].map(space.scratch.read) == ["", ""])
    }

    @Test func aBinaryBodyLosesASecretThatOnlyALaterRequestGaveAway() async throws {
        let secret = "kq3Zp8Lw2Xv7Tn5Rb9Yd"
        func message(_ text: String) -> Data {
            Data([0x0A, UInt8(text.utf8.count)]) + Data(text.utf8) + Data([0x10, 0xFF, 1])
        }
        let stubs = [("/pb", message(secret)), ("/png", Data([0x89, 0, 1]) + Data(secret.utf8))].map { path, body in
            #"{"request": "\#(path)", "response": {"base64": "\#(body.base64EncodedString())"}}"#
        }
        try space.save(#"{"stubs": [\#(stubs.joined(separator: ",")), {"request": "/me", "response": {}}]}"#)
        try await space.command("serve", space.file, "--journal", space.scratch["sent"]).drive { app in
            try await app.waitForOutput("\n")
            for path in ["/pb", "/png", "/me"] {
                let socket = try RawSocket(connectingTo: URL(string: app.output.trimmed)?.port ?? 0)
                socket.write("GET \(path) HTTP/1.0\r\n\(path == "/me" ? "X-Api-Key: \(secret)\r\n" : "")\r\n")
                _ = try await onThread { socket.read(through: "never sent") }
            }
            app.send(signal: SIGTERM)
            try await app.finish()
        }
        let entries = try TrafficFile(path: space.scratch["sent"]).objects.map(\.entry)
        #expect(entries.map(\.responseBody) == [message("REDACTED"), Data(), Data()])
        #expect(entries.map { $0.leftOut?.cause } == [nil, "holds a secret that cannot be taken out", nil])
    }

    @Test func aPageReplacesOnlyAPageUnlessForced() async throws {
        let (journal, page) = (try space.scratch.write("sent", Self.line), try space.scratch.write("page", "Mine"))
        #expect(try await space.command("report", journal, "--output", page).run().status == 1)
        #expect(try space.scratch.read("page") == "Mine")
        #expect(try await space.command("report", journal, "--output", page, "--force").run().status == 0)
        #expect(try await space.command("report", journal, "--output", page).run().status == 0)
    }

    @Test func standardOutputIsWrittenToAndNeverEmptied() async throws {
        let (journal, log) = (try space.scratch.write("sent", Self.line), try space.scratch.write("log", "Mine\n"))
        let script = #""$0" report "$1" --output /dev/stdout >> "$2""#
        #expect(try await Launcher.command(["sh", "-c", script, space.seedctl, journal, log]).run().status == 0)
        #expect(try space.scratch.read("log").hasPrefix("Mine\n<!doctype html>"))
        #expect(try await space.command("report", journal, "--output", "/dev/null").run().status == 0)
    }

    @Test func anExportReplacesOnlyItsOwnKind() throws {
        let (har, page) = (try space.scratch.write("a.har", ""), space.scratch["a.html"])
        try withStubs(Stubs(unmatched: .fail)) { network in
            for _ in 1...2 {
                try network.exportHAR(to: har)
                try network.exportPage(to: page)
            }
            #expect(throws: SeedbedError.self) { try network.exportHAR(to: space.file) }
            #expect(throws: SeedbedError.self) { try network.exportPage(to: har) }
            try network.exportPage(to: har, force: true)
        }
        #expect(try space.scratch.read("stubs.json") == Workspace.stubs)
    }
}
