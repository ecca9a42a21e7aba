#if !canImport(Darwin)
import SeedbedEngine

/// The name of the program that started this process.
func parentProcessName() -> String { String(lossy: (try? readFile(at: "/proc/\(getppid())/comm")) ?? Data()).trimmed }
#endif
