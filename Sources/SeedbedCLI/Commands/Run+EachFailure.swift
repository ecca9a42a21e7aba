import SeedbedHost

/// What `run --each-failure` does.
struct EachFailure {
    static let options: [Command.Option] = [
        .init(
            name: "--each-failure",
            help: "Run again for each request and each failure, up to \(FailurePlan.mostRuns) times."),
        .init(name: "--failures", value: "LIST", help: "Only these of offline,timeout,500,401,cut,garbage."),
        .init(name: "--except", value: "ROUTE", help: "Never fail this route. Repeatable.", isRepeatable: true),
        .init(name: "--lasting", help: "Also fail the request each time that the app repeats it."),
        .init(
            name: "--timeout", value: "SECONDS", help: "The limit for a run; else 10, plus three times the first run."),
    ]

    private struct Ending {
        /// What went wrong, or `nil` if the run passed.
        let problem: String?
        let status: Int32
    }

    private let arguments: Arguments
    private let plan: FailurePlan
    private let stubs: Stubs
    private let environment: [String: String]
    private let timeout: Duration?
    private let input = RepeatedInput()
    /// Where the findings' traffic pages go.
    private let folder = FailureReport.folder ?? FileManager.default.temporaryDirectory.path + "/Seedbed-\(UUID())"

    static func plan(for arguments: Arguments) throws -> FailurePlan {
        if arguments.has("--each-failure") {
            if let other = ["--watch", "--journal", "--control"].first(where: arguments.has) {
                throw Misuse("\(other) is for one run; in place of --each-failure, set \(Setting.failure).")
            }
        } else if let option = options.first(where: { arguments.has($0.name) }) {
            throw Misuse("\(option.name) needs --each-failure.")
        }
        do {
            return try FailurePlan(
                arguments["--failures"]?.pieces(",").map(NetworkFailure.Kind.named) ?? NetworkFailure.Kind.allCases,
                except: arguments.all("--except").map { RequestPattern(route: $0, source: .named("--except")) },
                lasting: arguments.has("--lasting"))
        } catch {
            throw Misuse("\(error)")
        }
    }

    init(_ arguments: Arguments, _ plan: FailurePlan, stubs: Stubs, environment: [String: String]) throws {
        self.arguments = arguments
        self.plan = plan
        self.stubs = stubs
        self.environment = environment
        timeout = try arguments["--timeout"].map { text in
            guard let seconds = Double(text), seconds > 0, seconds <= Limits.delaySeconds else {
                throw Misuse("--timeout takes a number of seconds, up to 3600.")
            }
            return .seconds(seconds)
        }
    }

    /// Returns the exit status.
    func perform() async throws -> Int32 {
        // The parent process may have set SIGCHLD to be ignored, and the system would then discard exit statuses.
        signal(SIGCHLD, SIG_DFL)
        var (runs, limit) = ([plan.first], timeout ?? .seconds(Limits.delaySeconds))
        if plan.first.failure == nil {
            Console.note("first run, with no failure")
            let start = ContinuousClock.now
            let first = try await launch(plan.first, limit: limit)
            if let problem = first.problem {
                Console.error("the first run must pass, but it \(problem). Nothing more was tried.")
                return first.status
            }
            limit = timeout ?? .seconds(10 + (3 * start.duration(to: .now).inSeconds).rounded(.up))
            runs = try plan.laterRuns(narrowing: "--failures or --except")
        }
        var cells: [String] = []
        var passed: [FailureRun] = []
        var findings = 0
        for (index, run) in runs.enumerated() {
            guard let failure = run.failure else { continue }
            Console.note("\(index + 1) of \(runs.count): \(failure)")
            let problem = try await launch(run, limit: limit).problem
            if let problem {
                findings += 1
                try Console.print("\(failure): \(problem)\(run.doubt.map { "; " + $0 } ?? ""). \(failure.assignment)")
            } else {
                passed.append(run)
            }
            cells.append(!run.wasMet ? "not met" : run.doubt != nil ? "no stub" : problem == nil ? "ok" : "FAILED")
        }
        for run in passed where plan.wasTried(run, in: runs) {
            if let failure = run.failure, let doubt = run.doubt {
                Console.warning("\(failure) is not judged: \(doubt).")
            }
        }
        for message in plan.untried(in: runs, except: "--except") {
            findings += 1
            try Console.print(message)
        }
        printError(Self.table(of: runs.compactMap(\.failure), cells: cells))
        Console.note("\(counted(findings, "finding")) in \(counted(runs.count, "run")).")
        return findings == 0 ? 0 : 1
    }

    private func launch(_ run: FailureRun, limit: Duration) async throws -> Ending {
        let (name, site) = (arguments.program[0], CallSite(#filePath, #line))
        let server = try LiveServer(stubs)
        try run.start(on: server.network)
        let check = RunCheck(of: server, arguments)
        var variables = environment
        variables[Setting.failure] = run.failure?.name
        var launch = try LaunchPlan(arguments: Array(arguments.program.dropFirst()), environment: variables)
        try launch.attach(to: server)
        let app = try RunningApp(path: Self.locate(name), plan: launch, timeout: limit, network: nil)
        input.start(feeding: app)
        let status = await app.status(within: limit)
        await app.end()
        _ = server.stop(site: site, grace: 1)
        if let problem = server.attachmentProblem { Console.error(problem) }
        let lapse = check.lapse(with: stubs)

        var problem = status.map { "exited with \($0)" } ?? "did not end within \(secondsText(limit.inSeconds)) s"
        if status == 0 {
            guard let other = run.endlessRetry ?? lapse?.summary else {
                return Ending(problem: nil, status: 0)
            }
            problem = other
        }
        for text in [app.output, app.errorOutput] where !text.isEmpty {
            let lines = text.suffix(4000).split(whereSeparator: \.isNewline)
            printError(lines.map { "  | " + printable(String($0)) }.joined(separator: "\n"))
        }
        if let details = lapse?.details { Console.note(details) }
        FailureReport.$folder.withValue(folder) { _ = FailureReport.publish(server.network, test: fileName(of: name)) }
        return Ending(problem: problem, status: max(status ?? 1, 1))
    }

    /// Finds a program as a shell does.
    private static func locate(_ name: String) throws -> String {
        let folders = name.contains("/") ? [] : ProcessInfo.processInfo.environment["PATH"]?.pieces(":") ?? []
        guard
            let path = (folders.isEmpty ? [name] : folders.map { "\($0.isEmpty ? "." : $0)/\(name)" }).first(
                where: Launcher.isProgram)
        else {
            throw SeedbedError(.launchFailed, "cannot launch \(quoted(name)): there is no such program.")
        }
        return path
    }

    /// A row for each request, and a column for each failure.
    private static func table(of failures: [NetworkFailure], cells: [String]) -> String {
        let columns = Set(failures.map(\.kind)).count
        let rows =
            [[""] + failures.prefix(columns).map(\.kind.description)]
            + stride(from: 0, to: cells.count, by: columns).map {
                [failures[$0].target.description] + cells[$0..<$0 + columns]
            }
        let widths = (0...columns).map { column in rows.map { $0[column].count }.max() ?? 0 }
        return rows.map { row in
            row.indices.map {
                row[$0] + String(repeating: " ", count: $0 == columns ? 0 : widths[$0] - row[$0].count + 2)
            }
            .joined()
        }.joined(separator: "\n")
    }
}
