import FuzzTargets
import SeedbedHost

private let target = ProcessInfo.processInfo.environment["FUZZ_TARGET"].flatMap(FuzzTarget.init) ?? .stubs

/// Puts the target's samples in the corpus, which is the last argument.
@_cdecl("LLVMFuzzerInitialize")
package func initializeFuzzer(_ count: UnsafeMutableRawPointer, _ arguments: UnsafeMutableRawPointer) -> Int32 {
    for (index, sample) in target.samples.enumerated() {
        try? sample.write(to: URL(fileURLWithPath: "\(CommandLine.arguments.last ?? ".")/sample-\(index)"))
    }
    return 0
}

@_cdecl("LLVMFuzzerTestOneInput")
package func fuzzOneInput(_ bytes: UnsafeRawPointer, _ count: Int) -> Int32 {
    if case .broken(let rule) = target.check(Data(bytes: bytes, count: count)) { fatalError(rule) }
    return 0
}
