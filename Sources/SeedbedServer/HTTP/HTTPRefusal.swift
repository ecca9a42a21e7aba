import Seedbed
import SeedbedEngine

/// A request that the server turns down.
package struct HTTPRefusal: Error {
    package let status: Int
    let reason: String

    init(_ status: Int, _ reason: String) {
        self.status = status
        self.reason = reason
    }
}
