import SeedbedCore

extension Redactor {
    /// Takes the secrets out in place, as a copy of a large archive would double the memory.
    package func redact(_ exchanges: inout [Exchange]) {
        func edit(_ exchange: inout Exchange, _ pass: (inout StubRequest, inout ResponsePlan) -> Void) {
            pass(&exchange.request, &exchange.reply)
        }
        for pass in [redactByName, redactByValue] {
            for index in exchanges.indices { edit(&exchanges[index], pass) }
        }
    }

    /// The entries without their secrets.
    package func redacted(_ journal: [JournalEntry]) -> [JournalEntry] {
        var entries = journal
        for pass in [redactByName, redactByValue] {
            for index in entries.indices {
                var reply = entries[index].reply ?? ResponsePlan()
                pass(&entries[index].request, &reply)
                if entries[index].reply != nil { entries[index].reply = reply }
            }
        }
        for index in entries.indices {
            entries[index].stub = entries[index].stub.map(redacted(message:))
            entries[index].explanation = entries[index].explanation.map(redacted(message:))
        }
        return entries
    }

    /// A message has only the default names masked, and may quote a value that was learnt since.
    private func redacted(message: String) -> String { scrubbed(String(lossy: redacted(freeText: Data(message.utf8)))) }
}
