#if canImport(Glibc)
@preconcurrency import Glibc

/// The same as `ProcessInfo`'s, which looks for each `=` character by character and takes twice as long.
func processEnvironment() -> [String: String] {
    guard let entries = __environ else { return [:] }
    let count = (0...).first { entries[$0] == nil } ?? 0
    var variables = [String: String](minimumCapacity: count)
    for case let entry? in UnsafeBufferPointer(start: entries, count: count).reversed() {
        guard let mark = strchr(entry, 0x3D) else { continue }
        let name = String(decoding: UnsafeRawBufferPointer(start: entry, count: mark - entry), as: UTF8.self)
        variables[name] = String(cString: mark + 1)
    }
    return variables
}
#else
import Foundation

func processEnvironment() -> [String: String] { ProcessInfo.processInfo.environment }
#endif
