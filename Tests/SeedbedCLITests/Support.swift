import SeedbedTesting
import TestSupport

/// A stub file in a folder of its own, and a loopback server for whatever falls through.
struct Workspace {
    static let stubs = #"{"stubs": [{"request": "GET /a", "response": {"text": "it's \"$one\"\n`é`"}}]}"#
    static let answer = "200 it's \"$one\"\n`é`\n"
    /// Lets a request with no stub go to the loopback server.
    static let open = ["SEEDBED_UNMATCHED": "network"]

    let scratch: Scratch
    let server: RealServer
    let file: String
    let probe: String
    let seedctl: String

    init() throws {
        (scratch, server) = (try Scratch(), try RealServer())
        file = try scratch.write("stubs.json", Self.stubs)
        (probe, seedctl) = (try Launcher.path(of: "Probe"), try Launcher.path(of: "seedctl"))
    }

    func command(_ words: String..., environment: [String: String] = [:]) -> Launcher {
        .command([seedctl] + words, environment: environment)
    }

    /// Saves the stub file as an editor does, by replacing it.
    func save(_ text: String) throws { try writeFile(Data(text.utf8), to: file, replacing: true) }
}
