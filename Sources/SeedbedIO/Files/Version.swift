import SeedbedEngine

/// The release of Seedbed.
package let seedbedVersion = "0.1.0"
