import Seedbed

@main
enum App {
    static func main() async throws {
        if CommandLine.arguments.contains("--staging") { Config.allowSeedsInRelease() }
        let body = try await HTTPClient().get(URL(string: CommandLine.arguments[1])!)
        let configuration = URLSessionConfiguration.default
        let isUntouched =
            Config.urlSession is URLSession && Config.sessionConfiguration(configuration) === configuration
        print(String(decoding: body, as: UTF8.self) + (isUntouched ? ", the real session" : ", a seeded session"))
    }
}
