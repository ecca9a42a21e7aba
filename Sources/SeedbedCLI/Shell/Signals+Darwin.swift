#if canImport(Darwin)
import SeedbedHost

extension Signals {
    static func action(for handler: Handler) -> sigaction {
        var action = sigaction()
        action.__sigaction_u.__sa_sigaction = handler
        return action
    }

    /// The sender cannot be told here, so in the foreground a keyboard's signals count as the terminal's.
    static func isFromProcess(_ info: siginfo_t) -> Bool {
        info.si_signo != SIGINT && info.si_signo != SIGQUIT || tcgetpgrp(STDIN_FILENO) != getpgrp()
    }
}
#endif
