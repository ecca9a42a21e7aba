import SeedbedTesting
import TestSupport

struct ExplainTests {
    @Test func eachOperationOfABatchIsExplained() async throws {
        let space = try Workspace()
        let file = try space.scratch.write(
            "batch.json",
            #"{"stubs": [{"request": {"url": "/g", "graphql": "A"}, "times": 2, "response": {"template": true, "json": 1}}]}"#
        )
        let body = #"[{"operationName": "A"}, {"operationName": "B"}]"#
        let result = try await space.command("explain", file, "POST", "/g", "--body", body).run()
        #expect(
            result.output == """
                Operation 1: POST /g is answered by /g (batch.json:1)
                  response: 200, from a template
                  times: it answers 2 requests
                Operation 2: No stub matches POST /g
                Nearest: /g (batch.json:1)
                  GraphQL operation: the request has "B", the stub wants "A"
                In an app, the request would fail.

                """)
    }
}
