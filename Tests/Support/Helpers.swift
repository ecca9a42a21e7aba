import SeedbedHost

#if canImport(Darwin)
/// A time limit that only a hang reaches. The workflow's job has 20 minutes, and must outlast several hangs to name them.
package let patience = Duration.seconds(45)
#else
/// A time limit that only a hang reaches, even on a busy machine under a sanitizer.
package let patience = Duration.seconds(300)
#endif

/// The time limit of a request that a test holds open. On a busy machine the test may wait more than the usual minute
/// for its next turn.
package let requestPatience = 2 * patience.inSeconds

/// A folder that goes when the value does.
package final class Scratch: Sendable {
    package let path = NSTemporaryDirectory() + "/SeedbedTests-\(UUID())"

    package init() throws { try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true) }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    package subscript(name: String) -> String { "\(path)/\(name)" }

    /// Every file below the folder, by relative path.
    package var files: [String] {
        ((try? FileManager.default.subpathsOfDirectory(atPath: path)) ?? []).filter {
            (try? readFile(at: self[$0])) != nil
        }.sorted()
    }

    @discardableResult
    package func write(_ name: String, _ text: String) throws -> String { try write(name, Data(text.utf8)) }

    @discardableResult
    package func write(_ name: String, _ data: Data) throws -> String {
        try data.write(to: URL(fileURLWithPath: self[name]))
        return self[name]
    }

    package func read(_ name: String) throws -> String { String(lossy: try readFile(at: self[name])) }
}

extension Locked<Int> {
    /// Adds one, and returns the new count.
    @discardableResult
    package func increment() -> Int {
        withLock { count in
            count += 1
            return count
        }
    }
}

/// SplitMix64, so that a property test makes the same cases in every run.
package struct SeededRandom: RandomNumberGenerator {
    private var state: UInt64

    package init(seed: UInt64) { state = seed }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        let first = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        let second = (first ^ first >> 27) &* 0x94D0_49BB_1331_11EB
        return second ^ second >> 31
    }

    package mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
    package mutating func pick<Value>(_ values: [Value]) -> Value { values[number(0...values.count - 1)] }
    package mutating func bytes(_ count: Int) -> Data {
        Data((0..<count).map { _ in UInt8(truncatingIfNeeded: next()) })
    }

    package mutating func text(of pieces: [String], count: ClosedRange<Int>) -> String {
        (0..<number(count)).map { _ in pick(pieces) }.joined()
    }
}

/// Takes the failures that would go to the test framework.
package final class CaughtFailures: FailureBridge {
    package static var active: (any FailureBridge)? { nil }

    private let all = Locked<[Failure]>([])

    package func record(_ failure: Failure) { all.withLock { $0.append(failure) } }
    package func stop(at failure: Failure) { record(failure) }
    package func warn(_ warning: Failure) { record(warning) }

    /// The failures that `body` reports. An error that is no such report is thrown on.
    package static func of(
        isolation: isolated (any Actor)? = #isolation, _ body: () async throws -> Void
    ) async throws -> [Failure] {
        let caught = CaughtFailures()
        do {
            try await Reporter.$override.withValue(caught) { try await body() }
        } catch let error as SeedbedError where caught.all.value.contains(where: { $0.message == error.message }) {}
        return caught.all.value
    }
}

/// The text of what `body` throws.
package func thrown(_ body: () throws -> any Sendable) -> String {
    do {
        return "nothing was thrown: \(try body())"
    } catch {
        return "\(error)"
    }
}

/// The text of what `body` throws. For a `URLError`, it is the code's name and the description.
package func thrown(isolation: isolated (any Actor)? = #isolation, _ body: () async throws -> any Sendable) async
    -> String
{
    do {
        return "nothing was thrown: \(try await body())"
    } catch let error as URLError {
        return "\(ErrorNames.name(of: error.errorCode)): \(error.localizedDescription)"
    } catch {
        return "\(error)"
    }
}

/// Runs blocking code on a thread of its own, as the pool of tasks has only one for each core.
package func onThread<Value: Sendable>(_ body: @escaping @Sendable () throws -> Value) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
        Thread.detachNewThread { continuation.resume(with: Result(catching: body)) }
    }
}

extension URLSessionProtocol {
    /// The status and the body of a request, or the name of its error.
    package func fetch(_ route: String, body: String? = nil, headers: [String: String] = [:]) async -> String {
        let pattern = RequestPattern(route: route, source: .named(""))
        var request = URLRequest(url: URL(string: pattern.url)!, timeoutInterval: requestPatience)
        (request.httpMethod, request.httpBody) = (pattern.method ?? "GET", body.map { Data($0.utf8) })
        for (name, value) in headers { request.setValue(value, forHTTPHeaderField: name) }
        return await fetch(request)
    }

    package func fetch(_ request: URLRequest) async -> String {
        do {
            let (data, response) = try await data(for: request)
            return "\((response as? HTTPURLResponse)?.statusCode ?? 0) \(String(lossy: data))".trimmed
        } catch {
            return (error as? URLError).map { ErrorNames.name(of: $0.errorCode) } ?? "\(error)"
        }
    }
}

/// The two ways into Seedbed from an app.
package enum ClientDoor: String, CaseIterable, Sendable {
    case direct
    case concrete

    /// A session with its own cookie storage, unless another configuration is given.
    ///
    /// - Parameter launch: The app whose session it is. Without one it is this process, through `Config`.
    package func session(
        _ configuration: URLSessionConfiguration = .ephemeral, delegate: (any URLSessionDelegate)? = nil,
        in launch: Launch? = nil
    ) -> any URLSessionProtocol {
        if configuration.timeoutIntervalForRequest == 60 { configuration.timeoutIntervalForRequest = requestPatience }
        let made =
            self == .direct
            ? configuration : launch?.sessionConfiguration(configuration) ?? Config.sessionConfiguration(configuration)
        let session = keep(URLSession(configuration: made, delegate: delegate, delegateQueue: nil))
        guard self == .direct else { return session }
        return launch?.session(fallback: session) ?? Config.urlSession(fallback: session)
    }
}

extension Launch {
    /// What an app makes of the flag and this environment.
    package convenience init(seeds: [String: String]) {
        self.init(arguments: ["App", Setting.flag], allowsSeeds: true, environment: seeds)
    }
}

extension Launcher {
    /// A launcher with a generous time limit.
    package var patient: Launcher {
        allowManyDescriptors()
        var copy = self
        copy.timeout = patience
        return copy
    }

    /// Runs `script` in `/bin/sh`, where `$0` is the flag.
    package static func shell(_ script: String, stubs: Stubs = Stubs(), environment: [String: String] = [:]) -> Launcher
    {
        Launcher(path: "/bin/sh", stubs: stubs, arguments: ["-c", script], environment: environment).patient
    }

    package static func probe(stubs: Stubs = Stubs(), arguments: [String] = [], environment: [String: String] = [:])
        -> Launcher
    {
        Launcher(product: "Probe", stubs: stubs, arguments: arguments, environment: environment).patient
    }

    package static func path(of product: String) throws -> String { try Launcher(product: product).executablePath() }

    /// Runs `words` as they are, with no flag added.
    package static func command(_ words: [String], environment: [String: String] = [:]) -> Launcher {
        let quoted = words.map { "'" + $0.pieces("'").joined(separator: "'\\''") + "'" }
        return shell("exec " + quoted.joined(separator: " "), environment: environment)
    }
}

/// Whether a process is running. One that has ended and waits to be reaped is not.
package func isRunning(_ identifier: Int32) -> Bool {
    guard kill(identifier, 0) == 0 else { return false }
    return !String(lossy: (try? readFile(at: "/proc/\(identifier)/stat")) ?? Data()).contains(") Z ")
}

extension RecordingFile {
    /// Saves a HAR file as `seedctl import` does.
    package func save(har path: String, hosts: [String], redaction: Redaction) throws -> Recording {
        guard var capture = try StubInput(path: path).capture(on: hosts) else {
            throw SeedbedError.invalid("\(path) is no HAR file")
        }
        return try save(&capture, from: path, redaction: redaction)
    }
}
