#if HAS_ENGINE
/// A process's variables as they were at one moment. A value is copied only while it is being looked at, since
/// keeping a megabyte of seeds that no request needs would slow the launch.
package struct Environment {
    let values: [String: () -> String]

    init(values: [String: () -> String]) { self.values = values }

    package init(_ variables: [String: String]) { values = variables.mapValues { value in { value } } }

    subscript(name: String) -> String? { values[name]?() }
}
#endif
