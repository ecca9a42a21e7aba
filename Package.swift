// swift-tools-version: 6.1
import PackageDescription

// Xcode may link each module on its own, so a target lists all whose symbols it uses.
let engineModules: [Target.Dependency] = ["SeedbedBase", "SeedbedEngine"]
let appModules = engineModules + ["Seedbed"]
let checkModules = appModules + ["SeedbedIntercept", "SeedbedIO", "SeedbedChecks"]
let reportModules = checkModules + ["SeedbedReports"]
let toolModules: [Target.Dependency] = [
    "SeedbedLaunch", "SeedbedServer", "SeedbedRecording", "SeedbedOpenAPI", "SeedbedFormats",
]
let hostModules = reportModules + toolModules + ["SeedbedHost"]
// Before Swift 6.3, this is what lets a function run when the tests are loaded.
let startsAtLoad: [SwiftSetting] = [.enableExperimentalFeature("SymbolLinkageMarkers")]
let testing: [Target.Dependency] = ["SeedbedTesting", "TestSupport"]

let package = Package(
    name: "Seedbed",
    platforms: [.iOS(.v16), .macOS(.v13), .tvOS(.v16), .visionOS(.v1)],
    products: [
        .library(name: "Seedbed", targets: ["Seedbed"]),
        .library(name: "SeedbedDemo", targets: ["SeedbedDemo"]),
        .library(name: "SeedbedIntercept", targets: ["SeedbedIntercept"]),
        .library(name: "SeedbedTesting", targets: ["SeedbedTesting"]),
        .library(name: "SeedbedXCTest", targets: ["SeedbedXCTest"]),
        .library(name: "SeedbedHost", targets: ["SeedbedHost"]),
        .executable(name: "seedctl", targets: ["SeedbedCLI"]),
        // The target is not "Feed": a disk that ignores case would give it the same folder as the product.
        .executable(name: "feed", targets: ["FeedSample"]),
    ],
    traits: [
        .trait(name: "SeedsInRelease", description: "Keeps the engine in a release build, for staging or a demo.")
    ],
    targets: [
        .target(name: "SeedbedBase"),
        .target(name: "SeedbedEngine", dependencies: ["SeedbedBase"]),
        .target(name: "Seedbed", dependencies: engineModules),
        .target(name: "SeedbedDemo", dependencies: appModules),
        .target(name: "SeedbedIntercept", dependencies: appModules),

        .target(name: "SeedbedIO", dependencies: appModules),
        .target(
            name: "SeedbedChecks", dependencies: appModules + ["SeedbedIntercept", "SeedbedIO"],
            swiftSettings: startsAtLoad),
        .target(name: "SeedbedReports", dependencies: checkModules, exclude: ["Page/Web"]),
        .target(name: "SeedbedLaunch", dependencies: checkModules),
        .target(name: "SeedbedServer", dependencies: reportModules),
        .target(name: "SeedbedRecording", dependencies: reportModules),
        .target(name: "SeedbedOpenAPI", dependencies: checkModules),
        .target(name: "SeedbedFormats", dependencies: checkModules + ["SeedbedOpenAPI"]),
        .target(name: "SeedbedHost", dependencies: reportModules + toolModules),
        .target(name: "SeedbedTesting", dependencies: hostModules),
        .target(name: "SeedbedXCTest", dependencies: hostModules),
        .executableTarget(name: "SeedbedCLI", dependencies: hostModules),
        .executableTarget(
            name: "FeedSample", dependencies: ["Seedbed"], path: "Samples/Feed", exclude: ["openapi.yaml"]),
        .target(name: "Todos", dependencies: ["Seedbed", "SeedbedDemo"], path: "Samples/Todos/Model"),

        .target(name: "TestSupport", dependencies: ["SeedbedHost"], path: "Tests/Support", swiftSettings: startsAtLoad),
        .target(name: "Shop", dependencies: ["Seedbed"], path: "Tests/Shop"),
        .target(name: "FuzzTargets", dependencies: ["SeedbedHost"], path: "Tests/Fuzz/Targets"),
        .executableTarget(
            name: "Benchmarks", dependencies: ["SeedbedIntercept", "TestSupport"], path: "Tests/Benchmarks",
            exclude: ["run", "builds", "README.md"]),
        .executableTarget(name: "DemoApp", dependencies: ["SeedbedDemo", "SeedbedIntercept"], path: "Tests/DemoApp"),
        .executableTarget(name: "Probe", dependencies: ["SeedbedIntercept"], path: "Tests/Probe"),

        .testTarget(name: "SeedbedEngineTests", dependencies: ["SeedbedHost", "TestSupport"]),
        .testTarget(name: "SeedbedTests", dependencies: testing + ["SeedbedIntercept", "Probe"]),
        .testTarget(name: "SeedbedDemoTests", dependencies: testing + ["SeedbedDemo", "DemoApp"]),
        .testTarget(name: "SeedbedChecksTests", dependencies: testing),
        .testTarget(name: "SeedbedRecordingTests", dependencies: testing + ["Probe", "FeedSample"]),
        .testTarget(name: "SeedbedServerTests", dependencies: testing),
        .testTarget(name: "SeedbedLaunchTests", dependencies: testing + ["Probe", "FeedSample"]),
        .testTarget(name: "SeedbedOpenAPITests", dependencies: testing + ["Probe"]),
        .testTarget(name: "SeedbedXCTestTests", dependencies: ["SeedbedXCTest", "TestSupport", "Probe"]),
        .testTarget(
            name: "SeedbedCLITests", dependencies: testing + ["SeedbedCLI", "Probe", "FeedSample"],
            exclude: ["converse.py"]),
        .testTarget(name: "FuzzTests", dependencies: testing + ["FuzzTargets"]),
        .testTarget(
            name: "DocumentationTests",
            dependencies: testing + ["SeedbedIntercept", "SeedbedDemo", "SeedbedXCTest", "FeedSample", "Shop"],
            exclude: ["photo.png", "posts.json"]),
        .testTarget(name: "FeedTests", dependencies: ["SeedbedTesting", "FeedSample"]),
        .testTarget(
            name: "TodosTests", dependencies: ["SeedbedTesting", "SeedbedDemo", "Todos"], path: "Samples/Todos/Tests"),
    ]
)

// The one place that decides whether a build holds the engine. The linker keeps every type that is compiled, so each
// file of the engine compiles to nothing without this condition.
for target in package.targets where target.name.hasPrefix("Seedbed") && target.type == .regular {
    let engine: [SwiftSetting] = [
        .define("HAS_ENGINE", .when(configuration: .debug)),
        .define("HAS_ENGINE", .when(traits: ["SeedsInRelease"])),
    ]
    target.swiftSettings = (target.swiftSettings ?? []) + engine
}
