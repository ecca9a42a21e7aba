import SeedbedHost
import TestSupport

@main
enum Benchmarks {
    static func main() async throws {
        Config.allowSeedsInRelease()
        let words = Array(CommandLine.arguments.dropFirst())
        switch words.first {
        case "requests": try await Requests.run()
        case "launches": try await Launches.run()
        case "openapi": try await Specs.run(Array(words.dropFirst()))
        case "loading": try await Loading.run()
        case "scaling": try await Scaling.run()
        case "memory": try await Memory.run()
        case "scopes": try await ManyScopes.run()
        case "reports": try await Reports.run()
        case "appending": try await Appending.run()
        case "rules": try await Rules.run()
        case "failures": try await Runs.run()
        case "collections": try await Collections.run()
        case "sockets": try await Sockets.run()
        case "socket-app": try await Sockets.app()
        case "sessions": try await Sessions.run(Array(words.dropFirst()))
        case "stress": try await Stress.run()
        case "measure": try await Memory.measure(words[1], path: words[2])
        default: throw SeedbedError.invalid("Name a part. Tests/Benchmarks/run lists them.")
        }
        exit(Report.hasFailed.value ? 1 : 0)
    }
}

/// The ratios past which a run fails. They are wide enough that a busy machine does not reach them.
enum Limit {
    /// For ten times the work.
    static let tenfoldGrowth = 20.0
    /// For two things that should cost about the same, such as a request among 10,000 routes and among one.
    static let sameCost = 2.0
    /// For a stubbed request, against a bare `URLProtocol` stub.
    static let overBareStub = 4.0
    /// For memory that should not grow as work goes on.
    static let flatMemory = 1.25
}

enum Report {
    static let hasFailed = Locked(false)

    #if DEBUG
    static let isRelease = false
    #else
    static let isRelease = true
    #endif

    /// Prints a figure, and fails the run if `value` is over its limit. `atMost` is the limit in a release build, and
    /// `inDebug` the one in a debug build.
    static func row(
        _ what: String, _ figure: String, _ value: Double = 0, atMost: Double? = nil, inDebug: Double? = nil
    ) {
        let limit = isRelease ? atMost : inDebug
        let failedLimit = limit.flatMap { value > $0 ? $0 : nil }
        let verdict = failedLimit.map { "FAILED: the limit is \(fixed($0))" } ?? ""
        if failedLimit != nil { hasFailed.exchange(true) }
        let line =
            what.padding(toLength: 58, withPad: " ", startingAt: 0)
            + figure.padding(toLength: 44, withPad: " ", startingAt: 0) + verdict
        try? FileHandle.standardOutput.write(contentsOf: Data((line.trimmed + "\n").utf8))
    }
}

func require(_ holds: Bool, _ what: @autoclosure () -> String) throws {
    guard holds else { throw SeedbedError(.verificationFailed, what()) }
}

func fixed(_ value: Double, _ digits: Int = 2) -> String { String(format: "%.\(digits)f", value) }

func seconds(_ body: () async throws -> Void) async rethrows -> Double {
    try await ContinuousClock().measure(body).inSeconds
}

/// The seconds that several subjects took, in rounds that give each a turn, so that noise hits all alike.
struct Rounds {
    private var times: [String: [Double]] = [:]

    /// The first round warms up, and does not count.
    init(_ count: Int, _ subjects: [(name: String, time: () async throws -> Double)]) async throws {
        var random = SeededRandom(seed: 1)
        for round in 0...count {
            for subject in subjects.shuffled(using: &random) {
                let time = try await subject.time()
                if round > 0 { times[subject.name, default: []].append(time) }
            }
        }
    }

    func median(_ name: String) -> Double { Self.median(times[name] ?? []) }

    /// The median of the rounds' ratios.
    func ratio(_ name: String, to baseline: String) -> Double {
        Self.median(zip(times[name] ?? [], times[baseline] ?? []).map(/))
    }

    private static func median(_ values: [Double]) -> Double { values.sorted()[values.count / 2] }
}

/// One kilobyte of JSON.
let kilobyte = "[\"" + String(repeating: "x", count: 1020) + "\"]"

extension Launch {
    func session(through door: ClientDoor) -> any URLSessionProtocol {
        door == .direct
            ? session() : URLSession(configuration: sessionConfiguration(.ephemeral))
    }
}
