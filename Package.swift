// swift-tools-version: 6.1
import PackageDescription

// Xcode may link each module on its own, so a target lists all whose symbols it uses.
let hostModules: [Target.Dependency] = ["SeedbedCore", "Seedbed", "SeedbedHost"]

let package = Package(
    name: "Seedbed",
    platforms: [.iOS(.v16), .macOS(.v13), .tvOS(.v16), .visionOS(.v1)],
    products: [
        .library(name: "Seedbed", targets: ["Seedbed"]),
        .library(name: "SeedbedTesting", targets: ["SeedbedTesting"]),
        .library(name: "SeedbedXCTest", targets: ["SeedbedXCTest"]),
        .library(name: "SeedbedHost", targets: ["SeedbedHost"]),
        .executable(name: "seedctl", targets: ["SeedbedCLI"]),
        .executable(name: "feed", targets: ["Feed"]),
    ],
    targets: [
        .target(name: "SeedbedCore"),
        .target(name: "SeedbedWire", dependencies: ["SeedbedCore"]),
        .target(name: "Seedbed", dependencies: ["SeedbedCore", "SeedbedWire"]),
        .target(name: "SeedbedHost", dependencies: ["SeedbedCore", "SeedbedWire", "Seedbed"]),
        .target(name: "SeedbedTesting", dependencies: hostModules),
        .target(name: "SeedbedXCTest", dependencies: hostModules),
        .executableTarget(name: "SeedbedCLI", dependencies: hostModules),
        .executableTarget(name: "Feed", dependencies: ["Seedbed"], path: "Samples/Feed"),

        .target(name: "TestSupport", dependencies: ["SeedbedHost"], path: "Tests/Support"),
        .target(name: "FuzzTargets", dependencies: ["SeedbedHost"], path: "Tests/Fuzz/Targets"),
        .executableTarget(
            name: "Benchmarks", dependencies: ["TestSupport"], path: "Tests/Benchmarks", exclude: ["run"]),
        .executableTarget(name: "Probe", dependencies: ["Seedbed"], path: "Tests/Probe"),
        .testTarget(name: "SeedbedCoreTests", dependencies: ["SeedbedCore", "TestSupport"]),
        .testTarget(name: "SeedbedTests", dependencies: ["SeedbedTesting", "TestSupport", "Probe"]),
        .testTarget(
            name: "SeedbedHostTests", dependencies: ["SeedbedTesting", "TestSupport", "FuzzTargets", "Probe", "Feed"]),
        .testTarget(name: "SeedbedXCTestTests", dependencies: ["SeedbedXCTest", "TestSupport", "Probe"]),
        .testTarget(
            name: "SeedbedCLITests", dependencies: ["SeedbedTesting", "TestSupport", "SeedbedCLI", "Probe", "Feed"]),
        .testTarget(
            name: "DocumentationTests", dependencies: ["SeedbedTesting", "SeedbedXCTest", "TestSupport", "Feed"]),
        .testTarget(name: "FeedTests", dependencies: ["SeedbedTesting", "Feed"]),
    ]
)
