#if os(macOS)
import SeedbedEngine

extension Spawn {
    static func blankAttributes() -> posix_spawnattr_t? { nil }
    static func blankActions() -> posix_spawn_file_actions_t? { nil }

    static func closeOtherDescriptors(actions: inout posix_spawn_file_actions_t?, flags: inout Int32) {
        flags |= POSIX_SPAWN_CLOEXEC_DEFAULT
    }
}
#endif
