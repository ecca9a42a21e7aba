import SeedbedTesting
import TestSupport

@Suite(.serialized)
struct RunTests {
    let space: Workspace

    init() throws { space = try Workspace() }

    @Test func theAppGetsTheStubsAndTheJournalHasNoSecrets() async throws {
        let (origin, journal) = (space.server.origin, space.scratch["journal.jsonl"])
        let result = try await space.command(
            "run", space.file, "--journal", journal, "--", space.probe, environment: Workspace.open
        )
        .run(input: "\(origin)/a\nPOST \(origin)/b?token=S3CRET {\"password\":\"S3CRET\"}")
        #expect(result.output == Workspace.answer + "200 real\n")
        #expect(result.errorOutput == "")
        #expect(result.status == 0)
        let lines = try space.scratch.read("journal.jsonl").replacing(
            /"start":"[-\d]+T[:.\d]+Z","duration":[\d.e-]+/, with: "TIMES")
        #expect(
            lines == #"""
                {"method":"GET","url":"\#(origin)/a","headers":{},"stub":"GET /a (stubs.json:1)","network":false,"status":200,TIMES,\#
                "responseHeaders":{"Content-Length":"16","Content-Type":"text/plain; charset=utf-8"},"responseBody":"it's \"$one\"\n`é`"}
                {"method":"POST","url":"\#(origin)/b?token=REDACTED","headers":{"Content-Type":"application/x-www-form-urlencoded"},\#
                "body":"{\"password\":\"REDACTED\"}","stub":null,"network":true,"status":200,TIMES,\#
                "responseHeaders":{"Content-Length":"4"},"responseBody":"real"}

                """#)
    }

    @Test func thePolicyOfTheEnvironmentBeatsTheFiles() async throws {
        try space.save(#"{"unmatched": "network", "stubs": []}"#)
        let result = try await space.command(
            "run", space.file, "--", space.probe, environment: ["SEEDBED_UNMATCHED": "fail"]
        ).run(input: space.server.origin + "/b")
        #expect(result.output.hasPrefix("error -1008: No stub matches"))
        #expect(space.server.requests.isEmpty)
    }

    @Test func theExitStatusIsPassedOn() async throws {
        let result = try await space.command("run", space.file, "--", "sh", "-c", "echo $0; exit 7").run()
        #expect(result.status == 7)
        #expect(result.output == "UI-TESTING\n")
        #expect(result.errorOutput.hasPrefix("seedctl: error: The app never attached"))
        #expect(try await space.command("run", space.file, "--", "/absent").run().status == 127)
        #expect(try await space.command("run", space.scratch["absent"], "--", "true").run().status == 1)
        #expect(try await space.command("run", space.file, "--journal", space.file, "--", "true").run().status == 2)
    }

    @Test func theExitStatusIsPassedOnWhereChildrenAreIgnored() async throws {
        let words = [space.seedctl, "run", space.file, "--", "sh", "-c", "exit 7"]
        let launcher = Launcher.command(["bash", "-c", #"trap '' CHLD; exec "$@""#, "bash"] + words)
        #expect(try await launcher.run().status == 7)
    }

    @Test func underNohupTheAppOutlivesAHangUp() async throws {
        let script = #"kill -s HUP $PPID $$; "$0" UI-TESTING mode >/dev/null; echo alive"#
        let words = ["nohup", space.seedctl, "run", space.file, "--", "sh", "-c", script, space.probe]
        let result = try await Launcher.command(words).run()
        #expect(result.output == "alive\n")
        #expect(result.status == 0)
    }

    @Test func onlyAScriptThatExistsIsSaidToLackItsInterpreter() async throws {
        let script = try space.scratch.write("script", "#!/bin/sh\r\n")
        chmod(script, 0o700)
        #expect(try await space.command("run", space.file, "--", script).run().errorOutput.contains("interpreter"))
        #expect(
            try await space.command("run", space.file, "--", "/absent").run().errorOutput
                == "seedctl: error: cannot launch \"/absent\": No such file or directory.\n")
    }

    @Test(arguments: [SIGTERM, SIGINT, SIGHUP])
    func aSignalIsPassedOn(signal: Int32) async throws {
        try await space.command("run", space.file, "--", "sh", "-c", "trap 'exit 9' TERM INT HUP; echo up; read line")
            .drive { app in
                try await app.waitForOutput("up")
                app.send(signal: signal)
                try await app.waitForErrorOutput("never attached")
                #expect(try await app.finish().status == 9)
            }
    }

    @Test func aSavedFileIsAppliedAndABadOneIsNot() async throws {
        try await space.command("run", space.file, "--watch", "--", space.probe).drive { app in
            try await app.type(space.server.origin + "/a")
            try await app.waitForOutput(Workspace.answer)
            try space.save(#"{"stubs": ["#)
            try await app.waitForErrorOutput("The earlier stubs stay.")
            try await app.type(space.server.origin + "/a")
            try await app.waitForOutput(Workspace.answer)
            try space.scratch.write("body.txt", "two")
            try space.save(
                #"{"stubs": [{"request": "/a", "response": {"file": "body.txt"}}, {"request": "/b", "response": {}}]}"#)
            try await app.waitForErrorOutput(": 2 stubs.")
            try await app.type(space.server.origin + "/a")
            try await app.waitForOutput("200 two\n")
        }
    }

    /// seedctl plays the test's process. It is stopped first, so that it cannot answer before it is killed.
    @Test(.needs("python3")) func whenTheTestsSideIsKilledARequestFailsAtOnce() async throws {
        let parent = """
            import os, signal, subprocess, sys
            host = subprocess.Popen(sys.argv[1:])
            print(host.pid, flush=True)
            os.waitpid(host.pid, os.WUNTRACED)
            print('stopped', flush=True)
            signal.pause()
            """
        try await Launcher.command(["python3", "-c", parent, space.seedctl, "run", space.file, "--", space.probe]).drive
        { app in
            try await app.waitForOutput("\n")
            let host = try #require(Int32(app.output.trimmed))
            try await app.type(space.server.origin + "/a")
            try await app.waitForOutput(Workspace.answer)
            kill(host, SIGSTOP)
            try await app.waitForOutput("stopped")
            try await app.type(space.server.origin + "/b")
            kill(host, SIGKILL)
            try await app.waitForOutput("error -1004: GET \(space.server.origin)/b failed: the test process does not")
        }
        #expect(space.server.requests.isEmpty)
    }

    @Test(arguments: [SIGINT, SIGKILL])
    func aRecordingIsSavedAfterCtrlCOrACrash(signal: Int32) async throws {
        let output = space.scratch["out.json"]
        try await space.command("record", "--output", output, "--", "sh", "-c", "echo $$; exec '\(space.probe)' $0")
            .drive { app in
                try await app.waitForOutput("\n")
                let child = try #require(Int32(app.output.trimmed))
                try await app.type(space.server.origin + "/a?token=S3CRET")
                try await app.waitForOutput("200 real")
                kill(signal == SIGINT ? app.processIdentifier : child, signal)
                try await app.waitForErrorOutput("seedctl: Wrote 1 stub to \(output). Redacted: query item token.\n")
                #expect(try await app.finish().status == 128 + signal)
            }
        space.server.stop()
        #expect(
            try await space.command("run", output, "--", space.probe).run(input: space.server.origin + "/a?token=new")
                .output == "200 real\n")
    }

    @Test func recordingOverAFileIsRefusedBeforeTheLaunch() async throws {
        let result = try await space.command("record", "--output", space.file, "--", "echo").run()
        #expect(result.status == 1)
        #expect(result.output == "")
        #expect(result.errorOutput.contains("--force"))
    }
}
