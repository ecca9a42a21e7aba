import SeedbedHost

/// One tab of a headless Chromium, driven by its DevTools protocol over standard input and output.
package final class Browser: Sendable {
    private let app: RunningApp
    private let lastID = Locked(0)
    private let session = Locked<JSON?>(nil)

    /// Launches Chromium for as long as `body` runs. It can reach nothing but loopback.
    package static func with(_ body: (Browser) async throws -> Void) async throws {
        let profile = try Scratch()
        let script = """
            exec chromium --headless --no-sandbox --disable-gpu --remote-debugging-pipe --user-data-dir="$PROFILE" \
            --disable-background-networking --disable-component-update --no-proxy-server --window-size=1360,820 \
            --host-resolver-rules='MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost' \
            3<&0 4>&1 >/dev/null </dev/null
            """
        try await Launcher.shell(script, environment: ["PROFILE": profile.path, "TMPDIR": profile.path]).drive { app in
            try await body(Browser(app))
        }
        withExtendedLifetime(profile) {}
    }

    private init(_ app: RunningApp) async throws {
        self.app = app
        let tab = try await call("Target.createTarget", ["url": .string("about:blank")])
        let attached = try await call("Target.attachToTarget", ["targetId": tab["targetId"], "flatten": .bool(true)])
        session.exchange(attached["sessionId"])
        for domain in ["Page", "Runtime", "Log", "Network"] { try await call("\(domain).enable") }
    }

    /// Returns once the page has loaded.
    package func open(_ url: String) async throws {
        try await call("Page.navigate", ["url": .string(url)])
        try await wait(until: "location.href !== 'about:blank' && document.readyState === 'complete'")
    }

    /// The value of a JavaScript expression, as text. It may use `await`.
    @discardableResult
    package func evaluate(_ expression: String) async throws -> String {
        let result = try await call(
            "Runtime.evaluate",
            ["expression": .string("(async () => String(\(expression)))()"), "awaitPromise": .bool(true)])
        guard result["exceptionDetails"] == nil, let text = result["result"]?["value"]?.string else {
            throw SeedbedError.invalid("\(expression) failed: \(result.compactText())")
        }
        return text
    }

    /// Checks a JavaScript condition at each frame until it holds.
    package func wait(until condition: String) async throws {
        try await evaluate(
            "await new Promise(function check(done) { (\(condition)) ? done() : requestAnimationFrame(() => check(done)) })"
        )
    }

    /// The text of each element that a selector finds.
    package func texts(_ selector: String) async throws -> [String] {
        let list = try await evaluate(
            "JSON.stringify([...document.querySelectorAll('\(selector)')].map(e => e.textContent))")
        return try JSONDecoder().decode([String].self, from: Data(list.utf8))
    }

    /// Clicks the button whose text starts with `label`.
    package func click(_ label: String) async throws {
        try await evaluate(
            "[...document.querySelectorAll('button')].find(b => b.textContent.startsWith('\(label)')).click()")
    }

    /// Presses keys by their names in the DOM, such as `ArrowDown` or `n`.
    package func press(_ keys: String...) async throws {
        for key in keys {
            let text: JSON? = key.count == 1 ? .string(key) : nil
            try await call("Input.dispatchKeyEvent", ["type": .string("keyDown"), "key": .string(key), "text": text])
        }
    }

    /// The uncaught errors and the console's messages so far.
    package var complaints: [String] {
        ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"].flatMap(events).map {
            $0.compactText()
        }
    }

    /// Every URL that the tab has asked for, other than `data:` ones.
    package var requestedURLs: [String] {
        events("Network.requestWillBeSent").compactMap { $0["request"]?["url"]?.string }.filter {
            !$0.hasPrefix("data:")
        }
    }

    private func events(_ name: String) -> [JSON] {
        messages(startingWith: #"{"method":"\#(name)""#).compactMap { $0["params"] }
    }

    /// Each message ends with a NUL.
    private func messages(startingWith start: String) -> [JSON] {
        app.output.pieces("\0").filter { $0.hasPrefix(start) }.compactMap { JSON(parsing: Data($0.utf8)) }
    }

    @discardableResult
    private func call(_ method: String, _ parameters: KeyValuePairs<String, JSON?> = [:]) async throws -> JSON {
        let id = lastID.increment()
        let command = JSON.fields([
            "id": .integer(id), "method": .string(method), "params": .fields(parameters), "sessionId": session.value,
        ])
        try await app.type(command.compactText() + "\0")
        try await app.waitForOutput(#"{"id":\#(id),"#)
        try await app.waitForOutput("\0")
        let answer = messages(startingWith: #"{"id":\#(id),"#).first
        guard let result = answer?["result"] else {
            throw SeedbedError.invalid("\(method) failed: \(answer?.compactText() ?? "")")
        }
        return result
    }
}
