import Seedbed
import SeedbedChecks
import SeedbedEngine
import SeedbedIO

/// Sends each stub's request to the real server, and compares status, media type and the shape of JSON.
///
/// ```swift
/// try await DriftCheck(Stubs(file: "feed.json"), headers: ["Authorization": "Bearer \(token)"]).verify()
/// ```
///
/// ### What is compared
///
/// Drift:
///
/// - Another status or media type.
/// - A field that is gone, or missing from some elements.
/// - A field of another type, or newly `null`.
///
/// No drift:
///
/// - Other values, and other lengths of a list.
/// - A field that some of the stub's own elements lack.
/// - An empty list on either side.
/// - A new field, or a type where the stub has only `null`; both are notes.
///
/// Redirects are not followed. Of a sequence, the responses with the server's status count together. Of a chunked stub,
/// only the status and media type count.
///
/// ### What is sent
///
/// Four requests are in flight at a time, each for at most 10 seconds (`--timeout`). The report lists each stub that
/// was skipped, and why:
///
/// - A method other than `GET` and `HEAD`, unless `--method` allows it.
/// - A pattern, or a URL or body that needs a redacted value.
/// - A `POST`, `PUT` or `PATCH` whose conditions do not spell out its body.
/// - A deliberate fault: an error, a hang or a status from 500 up. Also a closure, and a stub with `when`.
/// - A stub that only answers 304.
/// - A header condition with no value, unless `--header` gives one.
/// - A route with no host, unless `--base-url` gives one.
///
/// A recording often has third parties in it. So a credential header goes to several hosts only if `--host` names each.
///
/// ### What `seedctl drift --update` keeps
///
/// All but the status and the body stays as it is: comments, layout, delays, states, deliberate faults, and all headers
/// but `Content-Type`, `Location`, `ETag` and `Last-Modified`. The exit status is then 0 if no drift is left.
///
/// A JSON string that is a placeholder stays one, and so does every value of a key that has only placeholders in the
/// file, unless `--keep` names it. A redacted JSON number looks like any other, so give its `--redact` again. A body
/// file that is no longer used is named in a warning.
///
/// These stay, each with a warning: a stub in an included file, a chunked one, a sequence of different answers, one
/// whose body is not JSON and would lose a placeholder (name the field with `--redact` or `--keep`), one that only
/// answers 401, 403, 407, 408 or 429, and one for which the server newly answered with such a status or one from 500
/// up.
public struct DriftCheck: Sendable {
    private static let requestsInFlight = 4

    let stubs: Stubs
    /// The server to ask in place of each stub's own. Its path goes before the stub's.
    public var baseURL: URL?
    /// Headers for every request, such as credentials.
    public var headers: [String: String]
    /// The methods that may be sent. Others can change the server's data.
    public var methods: Set<String> = ["GET", "HEAD"]
    /// The hosts whose stubs are checked, or all if it is empty.
    public var hosts: [String] = []
    /// The limit for each request.
    public var timeout: Duration = .seconds(10)

    /// A check of `stubs`. Nothing is sent yet.
    public init(_ stubs: Stubs, baseURL: URL? = nil, headers: [String: String] = [:]) {
        self.stubs = stubs
        self.baseURL = baseURL
        self.headers = headers
    }

    /// Makes the requests, a few at a time. It throws only for an invalid stub or option, or if it is cancelled.
    public func run() async throws -> DriftReport { try await run { _, _ in } }

    /// Runs the check, and fails the test at the caller's line if there is drift or the check was not conclusive.
    public func verify(file: StaticString = #filePath, line: UInt = #line) async throws {
        let report: DriftReport
        do {
            report = try await run()
        } catch let mistake as SeedbedError {
            throw Reporter.error(mistake.code, mistake.message, at: CallSite(file, line))
        }
        guard report.hasDrift || !report.isConclusive else { return }
        let heading = report.hasDrift ? "The server has drifted from the stubs." : "The stubs could not be checked."
        throw Reporter.error(.verificationFailed, "\(heading)\n\(report)", at: CallSite(file, line))
    }

    /// - Parameter progress: Gets how many requests have ended, and how many there are.
    package func run(progress: (Int, Int) -> Void) async throws -> DriftReport {
        try validate()
        var findings = stubs.all.map { DriftReport.Finding(stub: $0.description, verdict: .skipped) }
        var queue: ArraySlice<(index: Int, request: URLRequest)> = []
        for (index, stub) in stubs.all.enumerated() {
            switch try plan(for: stub) {
            case .send(let request): queue.append((index, request))
            case .skip(let reason): findings[index].notes = [reason]
            }
        }
        try checkCredentials(goingTo: queue.map(\.request))
        let (client, total) = (UpstreamClient(), queue.count)
        await withTaskGroup(of: (Int, DriftReport.Finding).self) { group in
            var running = 0
            var done = 0
            while done < total && !Task.isCancelled {
                progress(done, total)
                while running < Self.requestsInFlight, let (index, request) = queue.popFirst() {
                    running += 1
                    group.addTask { (index, await check(stubs.all[index], with: request, through: client)) }
                }
                if let (index, finding) = await group.next() { findings[index] = finding }
                running -= 1
                done += 1
            }
        }
        try Task.checkCancellation()
        return DriftReport(findings: findings)
    }

    private func validate() throws {
        for (name, value) in headers { try Header(name, value).validate() }
        guard timeout > .zero else { throw SeedbedError.invalid("The time limit must be more than 0 seconds.") }
        guard let text = baseURL?.absoluteString else { return }
        guard let base = try? URLPattern(text), !base.normal.origin.isEmpty, base.isExact, !base.hasWildHost,
            !text.contains(where: "?#".contains)
        else {
            throw SeedbedError.invalid(
                "\(quoted(masked(url: text))) is not a base URL; write one like https://api.example.com/v2")
        }
    }

    /// A recording often has third parties in it, which must not get the user's credentials.
    private func checkCredentials(goingTo requests: [URLRequest]) throws {
        let receivers = Set(requests.compactMap { $0.url?.host?.lowercased() }).sorted()
        let secrets = headers.filter { NamedField($0.key).sensitivity > .none || NamedField($0.key).masks($0.value) }
        guard receivers.count > 1, let name = secrets.keys.min() else { return }
        guard
            !receivers.allSatisfy({ receiver in
                hosts.contains { NormalURL.split(authority: $0).host.lowercased() == receiver }
            })
        else { return }
        throw SeedbedError.invalid(
            "The header \(name) would go to \(shortened(receivers.joined(separator: ", "))). "
                + "Name the hosts that may get it, with --host (hosts)."
        )
    }

    private func check(_ stub: Stub, with request: URLRequest, through client: UpstreamClient) async
        -> DriftReport.Finding
    {
        let replies = Self.comparableReplies(of: stub)
        // A stream may never end, so only its head is compared.
        let needsBody = replies.contains { $0.chunks == nil }
        do {
            let answer = try await client.answer(to: request, needsBody: needsBody, timeout: timeout)
            var finding = Self.compare(replies, with: answer, stub: stub)
            let sent = StubRequest(
                method: request.httpMethod ?? "GET", url: request.url?.absoluteString ?? "",
                headers: request.allHTTPHeaderFields ?? [:], body: request.httpBody ?? Data())
            if finding.verdict == .drift { finding.observed = (sent, answer) }
            return finding
        } catch {
            let cause = (error as? URLError).map { ErrorNames.name(of: $0.errorCode) } ?? "\(error)"
            return DriftReport.Finding(
                stub: stub.description, verdict: .failed,
                notes: ["\(masked(url: request.url?.absoluteString ?? "")): \(cause)"])
        }
    }

    /// Where a sequence has got to is not known, so its responses with the server's status count as one shape.
    static func compare(_ replies: [Reply], with actual: Reply, stub: Stub) -> DriftReport.Finding {
        let alike = replies.filter { $0.status == actual.status }
        let reply =
            alike.first { MediaType.essence($0.contentType) == MediaType.essence(actual.contentType) } ?? alike.first
            ?? replies[0]
        var finding = DriftReport.Finding(stub: stub.description, verdict: .same)
        let type = MediaType.essence(reply.contentType)
        let actualType = MediaType.essence(actual.contentType)
        // A stub that names no type gets one from its body's form, which says nothing against a server that has none.
        let isTypeKnown = reply.headers.value("Content-Type") != nil || !type.isEmpty && !actualType.isEmpty
        if reply.status != actual.status {
            finding.differences = ["status: \(reply.status) in the stub, \(actual.status) on the server"]
            if actual.status == 401 || actual.status == 403 {
                finding.notes = ["the server may want credentials; pass them as a header"]
            }
        } else if isTypeKnown && type != actualType && actual.hasBody(method: "GET") {
            finding.differences = [
                "media type: \(type) in the stub, \(actualType.isEmpty ? "none" : actualType) on the server"
            ]
        } else if reply.chunks == nil, actual.hasBody(method: stub.pattern.method ?? "GET"),
            let own = Shape(alike.map(\.body))
        {
            if let shape = Shape([actual.body]) {
                own.compare(with: shape, into: &finding)
            } else if MediaType.isJSON(type) {
                finding.differences = [
                    "$: JSON in the stub, \(actual.body.isEmpty ? "no body" : "invalid JSON") on the server"
                ]
            }
        }
        if !finding.differences.isEmpty { finding.verdict = .drift }
        return finding
    }
}

extension UpstreamClient {
    /// A real server's whole answer, or only its head if `needsBody` is false.
    fileprivate func answer(to request: URLRequest, needsBody: Bool, timeout: Duration) async throws -> Reply {
        let limit = min(timeout.inSeconds, Limits.delaySeconds)
        let state = Monitor<(answer: Reply, result: Result<Reply, any Error>?)>((Reply(), nil))
        let upstream = UpstreamRequest { event in
            state.update { state in
                guard state.result == nil else { return }
                switch event {
                case .head(let head, _):
                    state.answer = Reply(status: head.status, headers: head.headers)
                    if !needsBody { state.result = .success(state.answer) }
                case .data(let data) where state.answer.body.count + data.count > Limits.bytes:
                    state.result = .failure(Limits.exceeded("the body", limit: Limits.bytes))
                case .data(let data): state.answer.body.append(data)
                case .end(let error): state.result = error.map { .failure($0) } ?? .success(state.answer)
                }
            }
        }
        defer { upstream.cancel() }
        // The wait below is the limit. The session's own timeout counts only silence, and in whole seconds.
        var patient = request
        patient.timeoutInterval = limit + 2
        send(patient, as: upstream)
        return try (await state.wait(timeout: .seconds(limit)) { $0.result } ?? .failure(URLError(.timedOut))).get()
    }
}
