import SeedbedHost
import TestSupport
import Testing

struct WireMockJSONTests: ReadsMappings {
    /// In the bodies a single quote stands for a double one.
    private func check(body patterns: String, _ hits: [String], _ misses: [String]) throws {
        try check(#""bodyPatterns": [\#(patterns)]"#, hits, misses) {
            $0.answer("POST /", body: $1.replacingOccurrences(of: "'", with: "\""))
        }
    }

    @Test(arguments: [
        (#"{"a": "${json-unit.ignore-element}"}"#, ["{}", "{'a': {'b': 1}}"], ["{'b': 1}", "[]"]),
        (#"{"a": "${json-unit.ignore}"}"#, ["{'a': null}", "{'a': {'b': 1}}"], ["{}", "{'a': 1, 'b': 1}"]),
        (##"["#{json-unit.any-number}", "#{json-unit.any-boolean}"]"##, ["[1.5, false]"], ["['1', true]", "[1, 1]"]),
        (#"["${json-unit.regex}\\d.?"]"#, ["['1']"], ["[1]", #"['1\n']"#]),
    ])
    func placeholders(json: String, hits: [String], misses: [String]) throws {
        try check(body: #"{"equalToJson": \#(json)}"#, hits, misses)
    }

    @Test(arguments: [
        (
            "a long, nested list", "[1, 2, 3, 4, 5, 6, [7, 8]]", false, ["[[8, 7], 6, 5, 4, 3, 2, 1]"],
            ["[[8, 7], 6, 5, 4, 3, 2, 1, 1]"]
        ),
        ("a repeated item", "[1, 1]", true, ["[0, 1, 2, 1]"], ["[1, 2]", "{}"]),
        (
            "an item that fits two", #"[{"a": 1}, {"a": 1, "b": 2}]"#, true, ["[{'a': 1, 'b': 2}, {'a': 1}]"],
            ["[{'a': 1, 'b': 2}, {'b': 2}]"]
        ),
        (
            "objects with no extra keys", #"[{"a": 1}, {"b": 2}]"#, false, ["[{'b': 2}, {'a': 1}]"],
            ["[{'b': 2, 'c': 3}, {'a': 1}]"]
        ),
    ])
    func listsInAnyOrder(name: String, json: String, takesMore: Bool, hits: [String], misses: [String]) throws {
        try check(
            body: #"{"equalToJson": \#(json), "ignoreArrayOrder": true, "ignoreExtraElements": \#(takesMore)}"#, hits,
            misses)
    }

    @Test(arguments: [
        ("$[?(@.k == 'tap')]", ["{'k': 'tap'}", "[{'k': 'x'}, {'k': 'tap'}]"], ["[{'k': 'x'}]", "{}"]),
        ("$[?(@.a == '44' && @.b == 1)]", ["{'a': 44, 'b': '1'}"], ["[{'a': 44}, {'b': 1}]"]),
        (
            "$.l[?(@.n >= 2 || !(@.n != 0))].id", ["{'l': [{'n': 2, 'id': 1}]}", "{'l': [{'n': 0, 'id': 1}]}"],
            ["{'l': [{'n': 1, 'id': 1}, {'n': 3}]}"]
        ),
        ("$.l[?(@.s =~ /a.*/i)]", ["{'l': [{'s': 'Ab'}]}"], ["{'l': [{'s': 'ba'}, {}]}"]),
        ("$[?(@.l.size() == 2)]", ["{'l': [1, 2]}"], ["{'l': [1]}"]),
        ("$[?(@.a in ['x', 2] && 'y' in @.l)]", ["{'a': 2, 'l': ['y']}"], ["{'a': 1, 'l': ['y']}", "{'a': 2}"]),
        ("$[?(@.a)]", ["{'a': null}"], ["{'b': 1}"]),
        ("$..a", ["[{'b': {'a': 1}}]"], ["[{'b': 'a'}]"]),
        ("$.l[*].a", ["{'l': [{}, {'a': 1}]}"], ["{'l': [{}]}"]),
        ("$.a", ["{'a': 'null'}", "{'a': [0]}"], ["{'a': []}", "{'a': {}}", "a"]),
    ])
    func paths(path: String, hits: [String], misses: [String]) throws {
        try check(body: #"{"matchesJsonPath": "\#(path)"}"#, hits, misses)
    }

    @Test(arguments: [
        (#"{"matchesJsonPath": {"expression": "$.l", "equalTo": "b"}}"#, ["{'l': ['a', 'b']}"], ["{'l': ['a']}"]),
        (
            #"{"matchesJsonPath": {"expression": "$..n", "contains": "b"}}"#, ["[{'n': 'a'}, {'n': 'abc'}]"],
            ["{'n': 'a'}"]
        ),
        (
            #"{"matchesJsonPath": {"expression": "$.o", "equalToJson": "{\"a\": 1}"}}"#, ["{'o': {'a': 1}, 'p': 1}"],
            ["{'o': {'a': 1, 'b': 1}}"]
        ),
        (#"{"or": [{"equalToJson": [1]}, {"not": {"matchesJsonPath": "$[0]"}}]}"#, ["[1]", "[]"], ["[2]"]),
        (#"{"equalToJson": {"a": 1}}, {"matchesJsonPath": "$.a"}"#, ["{'a': 1}"], ["{'a': 2}"]),
    ])
    func matchersOfPaths(patterns: String, hits: [String], misses: [String]) throws {
        try check(body: patterns, hits, misses)
    }

    @Test func aMissNamesThePlace() throws {
        let pattern = #"{"equalToJson": {"a": {"l": [1, 2]}}, "ignoreArrayOrder": true}"#
        let engine = try Engine(stubs(#"{"request": {"bodyPatterns": [\#(pattern)]}}"#))
        #expect(
            engine.outcome("POST /", body: #"{"a": {"l": [1, 3]}}"#).explanation?.pieces("\n").last
                == "  json $.a.l: the request has a list of 2, the stub wants a list with other elements")
    }

    @Test(arguments: [#"{"$anyOf": 1}"#, #"[{"$type": "int"}]"#, #"{"$count": -1}"#, #"{"$not": {"$regex": "("}}"#])
    func aBrokenOperatorIsRefused(form: String) {
        let text = #"{"stubs": [{"request": {"url": "/", "jsonLike": \#(form)}}]}"#
        #expect(throws: SeedbedError.self) { try StubInput(text: Data(text.utf8), name: "f").stubs() }
    }
}
