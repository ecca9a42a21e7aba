import Foundation

// Many tests have no scope, and ask a server that they have started. The variable is set while the tests are loaded,
// as `setenv` is not safe once other threads read the environment.
#if compiler(>=6.3) && canImport(Darwin)
@used @section("__DATA,__mod_init_func,mod_init_funcs")
#elseif compiler(>=6.3)
@used @section(".init_array")
#elseif canImport(Darwin)
@_used @_section("__DATA,__mod_init_func,mod_init_funcs")
#else
@_used @_section(".init_array")
#endif
private let openLoopback: @convention(c) () -> Void = { _ = setenv("SEEDBED_REAL_HOSTS", "127.0.0.1", 1) }
