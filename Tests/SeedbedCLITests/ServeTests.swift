import SeedbedTesting
import TestSupport

struct ServeTests {
    let space: Workspace

    init() throws { space = try Workspace() }

    /// The shell signals as soon as it has read the URL, which a test in Swift would be too slow for.
    @Test func aSignalRightAfterTheURLEndsTheServer() async throws {
        let script = """
            mkfifo "$PIPE"
            for round in $(seq 100); do
                "$SEEDCTL" serve "$FILE" >"$PIPE" &
                read url <"$PIPE"
                kill -TERM $!
                wait $! || exit 1
            done
            """
        let variables = ["SEEDCTL": space.seedctl, "FILE": space.file, "PIPE": space.scratch["pipe"]]
        #expect(try await Launcher.shell(script, environment: variables).run().status == 0)
    }
}
