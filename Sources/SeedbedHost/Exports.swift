// So that a test file needs one import.
@_exported import Seedbed
@_exported import SeedbedCore
