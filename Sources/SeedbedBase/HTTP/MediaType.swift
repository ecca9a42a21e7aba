#if HAS_ENGINE
package enum MediaType {
    package static let json = "application/json"
    package static let text = "text/plain; charset=utf-8"
    package static let eventStream = "text/event-stream"
    package static let binary = "application/octet-stream"
    package static let form = "application/x-www-form-urlencoded"

    private static let byExtension: KeyValuePairs<String, String> = [
        "json": json, "txt": text, "html": "text/html; charset=utf-8", "htm": "text/html; charset=utf-8",
        "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8", "csv": "text/csv; charset=utf-8",
        "md": "text/markdown; charset=utf-8", "xml": "application/xml", "svg": "image/svg+xml", "png": "image/png",
        "jpg": "image/jpeg", "jpeg": "image/jpeg", "gif": "image/gif", "webp": "image/webp", "heic": "image/heic",
        "pdf": "application/pdf", "zip": "application/zip", "mp3": "audio/mpeg", "mp4": "video/mp4",
        "m3u8": "application/vnd.apple.mpegurl", "woff2": "font/woff2", "wasm": "application/wasm",
    ]

    package static func forFile(_ path: String) -> String {
        let ending = path.pieces(".").last?.lowercased()
        return byExtension.first { $0.key == ending }?.value ?? binary
    }

    package static func fileExtension(for contentType: String?) -> String {
        if isJSON(contentType) { return "json" }
        return byExtension.first { essence($0.value) == essence(contentType) }?.key ?? "bin"
    }

    /// The type and subtype in lower case, without parameters.
    package static func essence(_ contentType: String?) -> String {
        contentType?.cut(at: ";").before.trimmed.lowercased() ?? ""
    }

    package static func isJSON(_ contentType: String?) -> Bool {
        let type = essence(contentType)
        return type.hasSuffix("/json") || type.hasSuffix("+json")
    }

    /// A parameter of a header such as `Content-Type`, without its quotes.
    package static func parameter(_ name: String, in header: String) -> String? {
        let value = header.pieces(";").map { $0.cut(at: "=") }.first { $0.before.trimmed.equalsIgnoringCase(name) }
        return value?.after?.trimmed.trimmingCharacters(in: ["\""])
    }
}
#endif
