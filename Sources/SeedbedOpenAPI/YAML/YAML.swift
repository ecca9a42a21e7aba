import SeedbedEngine

package enum YAML {
    /// The value of one YAML document, and what was passed over in it.
    package static func read(_ data: Data, name: String) throws -> (value: JSON, warnings: [String]) {
        try withLargeStack {
            let warnings = Warnings()
            var reader = YAMLReader(NodeBuilder(source: try SourceText(data, path: name), warnings: warnings))
            return (try reader.document().json, warnings.lines)
        }
    }
}
