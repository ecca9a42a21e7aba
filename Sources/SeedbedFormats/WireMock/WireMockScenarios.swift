import SeedbedEngine

/// A scenario's state is the state `scenario: state`, and it is in `Started` while none of those is set.
struct WireMockScenarios {
    private static let started = "Started"
    private var states: [String: Set<String>] = [:]

    init(_ mappings: [JSON]) {
        for mapping in mappings {
            guard let name = mapping["scenarioName"]?.scalarText else { continue }
            for key in ["requiredScenarioState", "newScenarioState"] {
                guard let state = mapping[key]?.scalarText, state != Self.started else { continue }
                states[name, default: []].insert("\(name): \(state)")
            }
        }
    }

    func apply(_ mapping: JSON, to stub: inout Stub) throws {
        guard let name = try mapping.text("scenarioName") else { return }
        var all: [String] { states[name]?.sorted() ?? [] }
        let required = try mapping.text("requiredScenarioState")
        if required == Self.started {
            stub.excludedStates = all
        } else if let required {
            stub.requiredStates = ["\(name): \(required)"]
        }
        guard let next = try mapping.text("newScenarioState") else { return }
        stub.response.setStates = next == Self.started ? [] : ["\(name): \(next)"]
        stub.response.clearedStates = (required == nil ? all : stub.requiredStates).filter { $0 != "\(name): \(next)" }
    }
}
