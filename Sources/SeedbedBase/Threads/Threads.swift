#if HAS_ENGINE
/// Starts a thread with room for the deepest JSON that a debug build parses.
package func startThread(named name: String, _ body: @escaping @Sendable () -> Void) {
    let thread = Thread(block: body)
    thread.name = name
    thread.stackSize = 1 << 20
    thread.qualityOfService = .userInitiated
    thread.start()
}

/// On Apple's platforms, a thread that lives long must drain what Foundation autoreleases on it.
package func withAutoreleasePool<Value>(_ body: () throws -> Value) rethrows -> Value {
    #if canImport(ObjectiveC)
    try autoreleasepool(invoking: body)
    #else
    try body()
    #endif
}
#endif
