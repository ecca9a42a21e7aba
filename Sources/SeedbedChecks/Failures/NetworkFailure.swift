import SeedbedEngine

/// One way for one request to fail, which `withEachFailure` gives to a test's body.
public struct NetworkFailure: Sendable {
    /// What the app gets.
    public struct Kind: Sendable, Hashable, CaseIterable, CustomStringConvertible {
        /// The name in `SEEDBED_FAILURE` and on the command line.
        public let description: String

        /// The error `notConnectedToInternet`.
        public static let offline: Kind = Kind(description: "offline")
        /// The error `timedOut`, at once.
        public static let timeout: Kind = Kind(description: "timeout")
        /// The status 500, with an empty body.
        public static let serverError: Kind = Kind(description: "500")
        /// The status 401, with an empty body.
        public static let unauthorized: Kind = Kind(description: "401")
        /// Half of the body, and then a lost connection. It is the one failure in which the stub gets the request.
        public static let cut: Kind = Kind(description: "cut")
        /// The status 200 with an HTML page, as from a hotel's Wi-Fi.
        public static let garbage: Kind = Kind(description: "garbage")

        /// All six.
        public static let allCases: [Kind] = [offline, timeout, serverError, unauthorized, cut, garbage]

        package static func named(_ text: String) throws -> Kind {
            guard let kind = allCases.first(where: { $0.description.equalsIgnoringCase(text.trimmed) }) else {
                let names = allCases.map(\.description).joined(separator: ", ")
                throw SeedbedError.invalid("\(quoted(text)) is not a failure; choose from \(names).")
            }
            return kind
        }

        var rule: Rule {
            switch self {
            case .offline: return .offline
            case .timeout: return .all.error(.timedOut)
            case .serverError: return .all.status(500)
            case .unauthorized: return .all.status(401)
            case .garbage: return .all.data(Data(Self.page.utf8), contentType: "text/html; charset=utf-8")
            default:
                var rule = Rule.all.delay(.zero)
                rule.amend = { CutResponder.cutting($0) }
                return rule
            }
        }

        private static let page =
            "<!DOCTYPE html>\n<html><head><title>Wi-Fi</title></head><body><h1>Sign in to go online</h1></body></html>\n"
    }

    /// What the app gets.
    public let kind: Kind
    package let target: FailureTarget

    /// The method of the request that fails.
    public var method: String { target.method }
    /// The path that the request had in the first run, with secrets masked.
    public var path: String { target.path }

    /// The value of `SEEDBED_FAILURE` that makes just this run.
    package var name: String { "\(kind) \(method) \(target.steadyPath)\(target.sourceSuffix)" }

    /// The same as a shell takes it.
    package var assignment: String {
        let isPlain = !name.contains(where: "\"$`\\!".contains)
        return Setting.failure + (isPlain ? "=\"\(name)\"" : "='\(name.pieces("'").joined(separator: "'\\''"))'")
    }
}

extension NetworkFailure: CustomStringConvertible {
    /// The failure, the method and the path, as in `timeout GET /posts`.
    public var description: String { "\(kind) \(target)" }
}

extension NetworkFailure {
    /// Reads a value of `SEEDBED_FAILURE`.
    init(name: String) throws {
        let words = name.trimmed.split(separator: " ", maxSplits: 3).map(String.init)
        do {
            guard words.count >= 3, words[2].hasPrefix("/"), !words[2].contains("?") else {
                throw SeedbedError.invalid(
                    "write a failure, a method and a path without its query, as in \"timeout GET /posts\".")
            }
            kind = try .named(words[0])
        } catch {
            throw SeedbedError.wrapping(error, in: Setting.failure)
        }
        target = FailureTarget(method: words[1].uppercased(), path: words[2], source: words.dropFirst(3).first?.trimmed)
    }
}
