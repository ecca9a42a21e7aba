import SeedbedCore
import Testing

struct PercentDecodingTests {
    /// ThreadSanitizer reports a race here if decoding writes to the storage that all empty arrays share.
    @Test func emptyTextDecodesOnSeveralThreadsAtOnce() async {
        await withTaskGroup(of: Void.self) { group in
            for _ in 0..<4 {
                group.addTask { #expect((0..<20_000).allSatisfy { _ in percentDecoded("").isEmpty }) }
            }
        }
    }
}
