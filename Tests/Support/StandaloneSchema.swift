#if DEBUG
import SeedbedEngine
@testable import SeedbedOpenAPI

/// A JSON Schema outside any spec, as the format's own test suite gives it.
package struct StandaloneSchema: Sendable {
    package let warnings: [String]
    private let schema: Schema
    private let owner: SchemaSet

    package init(_ data: Data) throws {
        let documents = try Documents(data, path: "schema") { _ in
            throw SeedbedError.invalid("there are no other files")
        }
        let reader = SchemaReader(documents, ignoresSiblings: false)
        schema = reader.schema(documents.root)
        owner = try reader.finish()
        warnings = documents.warnings.lines
    }

    /// One sentence for each way in which `value` breaks the schema.
    package func violations(of value: JSON) throws -> [String] {
        try withLargeStack {
            try Validator(direction: nil).check(value, against: schema).violations.map { $0.sentence() }
        }
    }

    package func madeValue() throws -> JSON {
        try withLargeStack { try ValueMaker.make(schema, honoursNullable: true) }
    }
}
#endif
