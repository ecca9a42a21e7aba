// swift-tools-version: 6.1
import PackageDescription

let package = Package(
    name: "Seedbed",
    platforms: [.iOS(.v16), .macOS(.v13), .tvOS(.v16), .visionOS(.v1)],
    products: [
        .library(name: "Seedbed", targets: ["Seedbed"]),
        .executable(name: "feed", targets: ["Feed"]),
    ],
    targets: [
        .target(name: "SeedbedCore"),
        .target(name: "SeedbedWire", dependencies: ["SeedbedCore"]),
        .target(name: "Seedbed", dependencies: ["SeedbedCore", "SeedbedWire"]),
        .executableTarget(name: "Feed", dependencies: ["Seedbed"], path: "Samples/Feed"),
    ]
)
