import FuzzTargets
import SeedbedTesting
import TestSupport

/// A quick, repeatable stand-in for the fuzzer: its checks, on its samples with seeded damage.
struct MutationTests {
    @Test(arguments: FuzzTarget.allCases)
    func damagedInputBreaksNoRule(target: FuzzTarget) {
        var random = SeededRandom(seed: 1)
        for sample in target.samples {
            #expect(target.check(sample) == .accepted)
            for _ in 0..<150 {
                var bytes = Array(sample)
                for _ in 0..<random.number(1...3) {
                    let start = random.number(0...bytes.count)
                    let piece = random.pick([
                        random.bytes(1), Data(), sample.dropFirst(random.number(0...sample.count)).prefix(6),
                    ])
                    bytes.replaceSubrange(start..<min(bytes.count, start + random.number(0...3)), with: piece)
                }
                if case .broken(let rule) = target.check(Data(bytes)) {
                    Issue.record("\(rule): \(Data(bytes).base64EncodedString())")
                }
            }
        }
    }
}
