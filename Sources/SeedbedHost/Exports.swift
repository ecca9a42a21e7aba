// So that a test file needs one import.
@_exported import Seedbed
@_exported import SeedbedChecks
@_exported import SeedbedEngine
@_exported import SeedbedFormats
@_exported import SeedbedIO
@_exported import SeedbedLaunch
@_exported import SeedbedOpenAPI
@_exported import SeedbedRecording
@_exported import SeedbedReports
@_exported import SeedbedServer
