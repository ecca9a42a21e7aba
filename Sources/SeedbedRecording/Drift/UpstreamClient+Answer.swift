import Seedbed
import SeedbedControl
import SeedbedCore

extension UpstreamClient {
    /// A real server's whole answer, or only its head if `needsBody` is false.
    func answer(to request: URLRequest, needsBody: Bool, timeout: Duration) async throws -> ResponsePlan {
        let limit = min(timeout.inSeconds, Limits.delaySeconds)
        let state = Monitor<(answer: ResponsePlan, result: Result<ResponsePlan, any Error>?)>((ResponsePlan(), nil))
        let upstream = UpstreamRequest { event in
            state.update { state in
                guard state.result == nil else { return }
                switch event {
                case .head(let head, _):
                    state.answer = ResponsePlan(status: head.status, headers: head.headers)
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
