import SeedbedHost
import TestSupport

/// Peak resident memory, each case in a process of its own. The figures include the runtime and Foundation.
enum Memory {
    private static let size = 100_000_000
    private static let url = "http://127.0.0.1:9/big"

    static func run() async throws {
        let scratch = try Scratch()
        let body = try scratch.write("body.bin", Data(repeating: 1, count: size))
        func row(_ what: String, peak: Double) {
            Report.row(
                "A 100 MB body, \(what)", "\(fixed(peak / 1e6, 0)) MB, \(fixed(peak / 1e8)) × the body", peak / 1e8,
                atMost: 3)
        }
        for door in ClientDoor.allCases { row("in a scope, \(door)", peak: try await child(door.rawValue, body)[0]) }
        for launch in ["seeded", "live"] {
            let peaks = try await child(launch, body)
            row("\(launch): the test", peak: peaks[0])
            row("\(launch): the app", peak: peaks[1])
        }

        let levels = try await child("million", "")
        let figure = "\(fixed(levels[0] / 1e6, 1)) MB at 100,000, \(fixed(levels[1] / 1e6, 1)) MB at the end"
        Report.row("A million requests", figure, levels[1] / levels[0], atMost: Limit.flatMemory)

        for (megabytes, posts) in [(25, 40), (50, 40), (100, 40), (100, 1), (100, 1_200_000)] {
            let path = try scratch.write("in.har", archive(bytes: megabytes * 1_000_000, postsInEach: posts))
            let result = try await child("import", path)
            let ratio = result[0] / result[2]
            let figure = "\(fixed(result[1], 1)) s, \(fixed(result[0] / 1e6, 0)) MB, \(fixed(ratio, 1)) × the file"
            Report.row(
                "Importing a \(fixed(result[2] / 1e6, 0)) MB HAR, \(counted(Int(result[3]), "stub"))", figure, ratio,
                atMost: 5)
        }
    }

    private static func child(_ name: String, _ path: String) async throws -> [Double] {
        var launcher = Launcher(product: "Benchmarks", arguments: ["measure", name, path])
        launcher.timeout = .seconds(900)
        let result = try await launcher.run()
        try require(result.status == 0, result.errorOutput)
        return result.output.trimmed.pieces(" ").compactMap { Double($0) }
    }

    /// Runs in the child, and prints its figures.
    static func measure(_ name: String, path: String) async throws {
        var figures: [Double] = []
        if let door = ClientDoor(rawValue: name) {
            try await withStubs([.get("/big").file(path)]) { _ in
                try require(
                    await door.session().data(from: URL(string: url)!).0.count == size, "The body did not arrive.")
            }
        } else if name == "million" {
            try await withStubs([.get("/big").json(kilobyte)]) { _ in
                for number in 1...1_000_000 {
                    _ = try await Config.urlSession.data(from: URL(string: url)!)
                    if number == 100_000 { figures.append(peak()) }
                }
            }
            return print(figures[0], peak())
        } else if name == "import" {
            var count = 0
            let file = try RecordingFile(path + "-\(UUID()).json", ifExists: .fail)
            figures.append(
                try await seconds { count = try file.save(har: path, hosts: [], redaction: Redaction()).stubCount })
            figures += [
                Double(try FileManager.default.attributesOfItem(atPath: path)[.size] as? Int ?? 0), Double(count),
            ]
        } else {
            let launcher = Launcher.probe(
                stubs: Stubs([.get("/big").file(path)], unmatched: .fail), arguments: ["--digest"])
            func ask(_ app: RunningApp) async throws -> Double {
                try await app.type(url)
                try await app.waitForOutput("200 \(size) bytes")
                return peak(of: String(app.processIdentifier))
            }
            figures.append(
                name == "live"
                    ? try await launcher.live { app, _ in try await ask(app) } : try await launcher.drive(ask))
        }
        print(([peak()] + figures).map { String($0) }.joined(separator: " "))
    }

    static func peak(of process: String = "self") -> Double {
        let line = String(lossy: (try? readFile(at: "/proc/\(process)/status")) ?? Data()).pieces("\n").first {
            $0.hasPrefix("VmHWM")
        }
        return (Double(line?.filter(\.isNumber) ?? "") ?? .infinity) * 1024
    }

    /// Entries as a browser exports them, each for another URL, with a credential and a JSON body.
    private static func archive(bytes: Int, postsInEach: Int) -> Data {
        func headers(_ pairs: KeyValuePairs<String, String>) -> String {
            pairs.map { #"{"name":"\#($0)","value":"\#($1)"}"# }.joined(separator: ",")
        }
        let posts = (0..<postsInEach).map {
            #"{\"id\":\#($0),\"title\":\"Hello, this is a post\",\"tags\":[\"one\",\"two\"]}"#
        }.joined(separator: ",")
        var text = Data(#"{"log":{"version":"1.2","entries":["#.utf8)
        var number = 0
        while number == 0 || text.count + text.count / number <= bytes {
            let sent = headers([
                "Accept": "application/json", "User-Agent": "Feed/1.0 CFNetwork",
                "Authorization": "Bearer token-\(number)-0123456789",
            ])
            let received = headers([
                "Content-Type": "application/json", "Date": "Wed, 21 Oct 2026 07:28:00 GMT",
                "Cache-Control": "private, max-age=0",
            ])
            let entry =
                #"{"startedDateTime":"2026-10-21T07:28:00.000Z","time":12,"request":{"method":"GET","url":"https://api.example.com/posts?page=\#(number)","#
                + #""httpVersion":"HTTP/1.1","cookies":[],"headers":[\#(sent)],"queryString":[],"headersSize":-1,"bodySize":0},"response":{"status":200,"#
                + #""statusText":"OK","httpVersion":"HTTP/1.1","cookies":[],"headers":[\#(received)],"content":{"size":0,"mimeType":"application/json","#
                + #""text":"{\"token\":\"t\",\"posts\":[\#(posts)]}"},"redirectURL":"","headersSize":-1,"bodySize":-1},"cache":{},"timings":{"send":0,"wait":12,"receive":0}}"#
            text += Data(((number == 0 ? "" : ",\n") + entry).utf8)
            number += 1
        }
        return text + Data("]}}".utf8)
    }
}
