#if !canImport(Darwin)
import SeedbedHost

extension Signals {
    static func action(for handler: Handler) -> sigaction {
        var action = sigaction()
        action.__sigaction_handler.sa_sigaction = handler
        return action
    }

    static func isFromProcess(_ info: siginfo_t) -> Bool { info.si_code <= 0 }
}
#endif
