import SeedbedHost

private let kept = Locked<[URLSession]>([])

/// Keeps a session for good, as Foundation on Linux can crash when one that has made a real request is freed.
package func keep(_ session: URLSession) -> URLSession {
    allowManyDescriptors()
    kept.withLock { $0.append(session) }
    return session
}

/// Raises this process's limit on open files. The suite's kept sessions, servers and apps hold some 3,500 at once, and a
/// shell starts with 1,024 on Linux and 256 on macOS. There is no hook before the first test, so each of them calls this.
package func allowManyDescriptors() { _ = raisedLimit }

private let raisedLimit: Void = {
    #if canImport(Darwin)
    let files = RLIMIT_NOFILE
    #else
    let files = Int32(RLIMIT_NOFILE.rawValue)
    #endif
    var limit = rlimit()
    getrlimit(files, &limit)
    // macOS refuses more than 10,240.
    limit.rlim_cur = max(limit.rlim_cur, min(limit.rlim_max, 10_240))
    setrlimit(files, &limit)
}()
