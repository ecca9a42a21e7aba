import SeedbedHost
import TestSupport

/// Messages of 1 KB that a test pushes to an app in another process, which checks their order.
enum Sockets {
    private static let url = "ws://127.0.0.1:9/feed"
    private static let padding = String(repeating: " ", count: 1000)

    static func run() async throws {
        var launcher = Launcher(
            product: "Benchmarks", stubs: Stubs([.socket(url)], unmatched: .fail), arguments: ["socket-app"])
        launcher.timeout = .seconds(900)
        try await launcher.live { app, network in
            let socket = try await network.waitForSocket(url)
            var pushed = 0
            func push(_ count: Int) async throws -> Double {
                try await seconds {
                    for number in pushed..<pushed + count { try socket.send("\(number)\(padding)") }
                    pushed += count
                    try socket.send("count")
                    let answer = try await socket.waitForMessage(timeout: .seconds(300))
                    try require(answer == "\(pushed) in order", "Of \(pushed) messages, the app got \(answer).")
                }
            }
            func peaks() -> [Double] { [Memory.peak(), Memory.peak(of: String(app.processIdentifier))] }

            let rounds = try await Rounds(
                7, [("few", { try await push(1000) * 10 }), ("many", { try await push(10_000) })])
            let ratio = rounds.ratio("many", to: "few")
            let figure = "\(fixed(rounds.median("many") * 1000, 0)) ms, \(fixed(ratio)) × ten times 1,000"
            Report.row(
                "10,000 pushed messages, live and in order", figure, ratio, atMost: Limit.sameCost,
                inDebug: Limit.sameCost)

            let (early, earlyCount) = (peaks(), pushed)
            for _ in 0..<20 { _ = try await push(10_000) }
            for (side, (before, after)) in zip(["test", "app"], zip(early, peaks())) {
                Report.row(
                    "Memory from \(earlyCount) to \(pushed) messages: the \(side)",
                    "\(fixed(before / 1e6, 1)) MB, then \(fixed(after / 1e6, 1)) MB", after / before,
                    atMost: Limit.flatMemory)
            }
        }
    }

    /// Runs in the child. Asked for the count, it tells how many messages came in order.
    static func app() async throws {
        let task = Config.urlSession.webSocketTask(with: URL(string: url)!)
        task.resume()
        var count = 0
        var isInOrder = true
        while case .string(let text)? = try? await task.receive() {
            if text == "count" {
                try await task.send(.string("\(count) \(isInOrder ? "in order" : "out of order")"))
            } else {
                isInOrder = isInOrder && text == "\(count)\(padding)"
                count += 1
            }
        }
    }
}
