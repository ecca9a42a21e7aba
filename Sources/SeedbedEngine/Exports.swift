// Whoever works with stubs works with their bytes, JSON and URLs too.
@_exported import SeedbedBase
