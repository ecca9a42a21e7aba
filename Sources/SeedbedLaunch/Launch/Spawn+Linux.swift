#if os(Linux)
import SeedbedEngine

extension Spawn {
    static func blankAttributes() -> posix_spawnattr_t { posix_spawnattr_t() }
    static func blankActions() -> posix_spawn_file_actions_t { posix_spawn_file_actions_t() }

    /// Free numbers are closed too, as another thread may take one before the child starts.
    static func closeOtherDescriptors(actions: inout posix_spawn_file_actions_t, flags: inout Int32) {
        let highest = ProcessTree.numbers(in: "/proc/self/fd").max() ?? STDERR_FILENO
        for descriptor in stride(from: STDERR_FILENO + 1, through: highest, by: 1) {
            posix_spawn_file_actions_addclose(&actions, descriptor)
        }
    }
}
#endif
