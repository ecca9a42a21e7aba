import SeedbedHost
import TestSupport
import Testing

/// Where a request goes that no stub matches.
struct PolicyTests {
    private func answer(_ environment: [String: String], arguments: [String] = []) -> String {
        Seeds(arguments: arguments, environment: environment).engine.answer(api + "/p")
    }

    @Test func onlyVariablesKeyedByURLFallBackToTheNetwork() throws {
        let (scratch, plain) = (try Scratch(), #"{"stubs": []}"#)
        #expect(answer(["/a": "204"]) == "network")
        #expect(answer(["/a": "204", "SEEDBED_FILE": try scratch.write("plain.json", plain)]) == "miss")
        #expect(answer(["SEEDBED_STUBS": plain]) == "miss")
        #expect(answer(["SEEDBED_RULES": plain]) == "miss")
        #expect(answer([:], arguments: ["-SEEDBED_STUBS", plain]) == "miss")
        #expect(answer(["SEEDBED_STUBS": plain, "SEEDBED_UNMATCHED": "network"]) == "network")
        #expect(answer(["SEEDBED_STUBS": #"{"unmatched": "network", "stubs": []}"#]) == "network")
        #expect(answer(try SeedEncoder.variables(for: [.get("/a")])) == "miss")
        #expect(answer(try SeedEncoder.variables(for: Stubs([.get("/a")], unmatched: .network))) == "network")
        withExtendedLifetime(scratch) {}
    }

    @Test func aSetsOwnPolicyHoldsAndAmongIncludedSetsFailWins() {
        let (open, closed) = (Stubs(unmatched: .network), Stubs(unmatched: .fail))
        #expect((closed + open).unmatched == .fail)
        #expect((open + closed).unmatched == .fail)
        #expect((open + Stubs()).unmatched == .network)
        #expect(Stubs(unmatched: .network) { closed }.unmatched == .network)
    }

    @Test func soItIsAmongFiles() throws {
        let scratch = try Scratch()
        try scratch.write("open.json", #"{"unmatched": "network", "stubs": []}"#)
        try scratch.write("closed.json", #"{"unmatched": "fail", "stubs": []}"#)
        let both = try scratch.write("both.json", #"{"include": ["closed.json", "open.json"]}"#)
        let own = try scratch.write("own.json", #"{"unmatched": "network", "include": "closed.json"}"#)
        #expect(try Stubs(file: both).unmatched == .fail)
        #expect(try Stubs(file: own).unmatched == .network)
        withExtendedLifetime(scratch) {}
    }

    @Test func aPolicyGoesWithItsSet() throws {
        try withStubs { network in
            let handle = try network.stub(Stubs(unmatched: .network))
            try network.stub(.get("/a"))
            #expect(network.engine.policy == .network)
            try withStubs { inner in
                #expect(inner.engine.policy == .network)
                network.remove(handle)
                #expect(inner.engine.policy == .fail)
            }
            #expect(network.engine.policy == .fail)
            try network.stub(Stubs(unmatched: .network))
            try network.replace(with: [.get("/a")])
            #expect(network.engine.policy == .fail)
        }
    }

    @Test(arguments: ["SEEDBED_UNMACHED", "seedbed_unmatched", "SEEDBED_UNMATCHED ", " SEEDBED_UNMATCHED"])
    func aMisspelledNameFailsEveryRequest(name: String) {
        #expect(
            answer([name: "fail", "/p": "204"])
                == "GET \(api)/p failed: Broken seed \"\(name)\": Seedbed has no such setting; did you mean SEEDBED_UNMATCHED?"
        )
    }

    @Test func soDoesAMisspelledArgument() {
        #expect(answer([:], arguments: ["-SEEDBED_STUB", "x"]).hasSuffix("did you mean SEEDBED_STUBS?"))
        #expect(answer(["SEEDBED_REAL_HOSTS": "localhost", "seedbed_folder": "x", "/p": "204"]) == "204")
    }

    @Test(arguments: [
        (" 500", "500"), ("404\r", "404"), ("\t503\r\n", "503"), ("\u{FEFF}500", "500"), ("\u{A0}500", "500"),
        (" 500 [1]", "500 [1]"), ("500\t[1]", "500 [1]"), ("500\r\n[1]", "500 [1]"), ("500  data:,a", "500 a"),
        (" data:,a", "200 a"), (" WzFd\r", "200 [1]"), ("204 \r", "204"),
        (#" seedbed:1 [{"order":0,"response":{"status":201}}]"#, "201"),
    ])
    func strayWhiteSpaceChangesNothing(value: String, expected: String) { #expect(answer(["/p": value]) == expected) }

    @Test func norDoesItAroundTheFlagOrASetting() {
        #expect(Setting.hasFlag(in: ["UI-TESTING\r"]))
        #expect(!Setting.hasFlag(in: ["UI-TESTING", "false\r"]))
        #expect(answer([:], arguments: [" -SEEDBED_UNMATCHED", "fail\r"]) == "miss")
        #expect(answer(["SEEDBED_NOW": " 2026-01-31T09:41:00Z\r", "/p": "204"]) == "204")
    }
}
