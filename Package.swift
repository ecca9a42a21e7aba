// swift-tools-version: 6.1
import PackageDescription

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
        .target(name: "SeedbedTesting", dependencies: ["SeedbedHost"]),
        .target(name: "SeedbedXCTest", dependencies: ["SeedbedHost"]),
        .executableTarget(name: "SeedbedCLI", dependencies: ["SeedbedHost"]),
        .executableTarget(name: "Feed", dependencies: ["Seedbed"], path: "Samples/Feed"),
    ]
)
