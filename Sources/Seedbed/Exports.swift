// So that `import Seedbed` is all a file needs, on Linux too.
@_exported import Foundation

#if canImport(FoundationNetworking)
@_exported import FoundationNetworking
#endif
