// So that an app needs one import.
@_exported import Seedbed
@_exported import SeedbedEngine
