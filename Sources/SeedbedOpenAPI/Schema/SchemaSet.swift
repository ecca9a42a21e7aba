import SeedbedEngine

/// Owns the schemas of a spec, and breaks their cycles when it goes.
final class SchemaSet: Sendable {
    private let schemas: [Schema]

    init(_ schemas: [Schema]) { self.schemas = schemas }

    deinit {
        for schema in schemas { schema.parts = Schema.Parts() }
    }
}
