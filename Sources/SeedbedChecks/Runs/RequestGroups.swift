import SeedbedEngine

/// The requests of a run, grouped by their ``RequestTarget``, each with whatever its owner keeps of it.
struct RequestGroups<Note> {
    struct Member {
        var target: RequestTarget
        let request: StubRequest
        let note: Note
    }

    private var groups: [[Member]] = []
    private var indices: [[String?]: Int] = [:]
    /// What answered each method and path.
    private var answerers: [[String]: Set<String?>] = [:]

    mutating func add(_ request: StubRequest, answeredBy stubs: [InstalledStub], note: Note) {
        let target = RequestTarget(request, answeredBy: stubs)
        if indices[target.key] == nil {
            indices[target.key] = groups.count
            groups.append([])
        }
        groups[indices[target.key] ?? 0].append(Member(target: target, request: request, note: note))
        answerers[[target.method, target.steadyPath], default: []].insert(target.answerer)
    }

    /// The groups in the order of their first requests. None is empty.
    var all: [[Member]] {
        groups.map { group in
            group.map { found in
                var member = found
                if answerers[[found.target.method, found.target.steadyPath]]?.count == 1 { member.target.source = nil }
                return member
            }
        }
    }

    /// The last request of a group whose URL differs from the first's in more than fresh values, such as the last page
    /// of a list. Its target takes that request alone.
    static func last(of group: [Member], in urls: SteadyTraffic) -> Member? {
        func steady(_ member: Member) -> String {
            masked(url: urls.pathAndQuery(of: member.request)).replacingOccurrences(of: maskText, with: "*")
        }
        guard group.count > 1, case let first = steady(group[0]), var last = group.last(where: { steady($0) != first })
        else { return nil }
        var url = steady(last)
        // A name without a question mark stands for the first request of its path.
        if !url.contains("?"), url != last.target.path || url == group[0].target.path { url += "?" }
        guard let target = try? last.target.narrowed(to: url) else { return nil }
        last.target = target
        return last
    }
}
