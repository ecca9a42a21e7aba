import SeedbedTesting
import TestSupport

/// Random writes, filters, sorts and pages give what a plain array gives.
struct CollectionPropertyTests {
    private struct Card {
        let id: Int
        var lane: Int
        var owner: Int
        var rank: Int?
    }

    private struct Model {
        /// In the order of their making.
        var cards: [Card] = []
        var highestID = 0
        /// The level of the owners 0, 1 and 2.
        var levels = [2, 0, 1]

        func json(of card: Card) -> [String: String] {
            let owner = #"{"id":\#(card.owner),"level":\#(levels[card.owner])}"#
            let fields: [String: String?] = [
                "id": #""\#(card.id)""#, "lane": String(card.lane), "owner": owner, "rank": card.rank.map(String.init),
            ]
            return fields.compactMapValues { $0 }
        }

        func value(_ field: String, of card: Card) -> Int {
            switch field {
            case "id": card.id
            case "owner": card.owner
            case "owner.level": levels[card.owner]
            default: card.rank ?? -1
            }
        }

        func list(lane: Int, filter: (field: String, value: Int)?, order: [String]) -> [Card] {
            let kept = cards.filter { card in
                card.lane == lane && filter.map { value($0.field, of: card) == $0.value } != false
            }
            func key(_ place: Int) -> [Int] {
                order.map {
                    $0.hasPrefix("-") ? -value(String($0.dropFirst()), of: kept[place]) : value($0, of: kept[place])
                }
                    + [place]
            }
            return kept.indices.sorted { key($0).lexicographicallyPrecedes(key($1)) }.map { kept[$0] }
        }
    }

    @Test(arguments: ["page", "offset", "cursor", "afterID"], ["", "-rank", "owner.level,-id"])
    func aCollectionAgreesWithAnArray(paging: String, order: String) throws {
        var random = SeededRandom(seed: UInt64(paging.count * 100 + order.count + Int(paging.utf8.first ?? 0)))
        let ask = try CollectionBackend(
            """
            {"url": "/owners", "items": [{"id": 0, "level": 2}, {"id": 1, "level": 0}, {"id": 2, "level": 1}]},
            {"url": "/lanes/{lane}/cards", "defaults": {"id": "1"}, "links": {"owner": "/owners"}, "order": "\(order)",
             "sort": "sort", "filters": ["rank", "owner", "owner.level"], "paging": {"\(paging)": "p", "size": "size"},
             "list": {"items": "{{items}}", "total": "{{total}}", "next": "{{next}}"}}
            """)
        var model = Model()
        for _ in 0..<80 {
            try write(to: ask, and: &model, using: &random)
            let fields = ["rank", "owner", "owner.level"]
            let lane = random.number(1...2)
            let filter = random.pick([true, false]) ? (field: random.pick(fields), value: random.number(0...2)) : nil
            let sort = (0..<random.number(0...2)).map { _ in random.pick(["", "-"]) + random.pick(fields + ["id"]) }
            let size = random.number(2...6)
            let url =
                "/lanes/\(lane)/cards?size=\(size)&sort=\(sort.joined(separator: ","))"
                + (filter.map { "&\($0.field)=\($0.value)" } ?? "")
            let keys = sort.isEmpty ? order.pieces(",").filter { !$0.isEmpty } : sort
            var rest = model.list(lane: lane, filter: filter, order: keys)[...]
            let total = rest.count
            var next: String? = ""
            while let start = next {
                let page = ask.json(url + start)
                let items = page["items"]?.elements?.map { item in
                    Dictionary((item.members ?? []).map { ($0.key, $0.value.compactText()) }) { $1 }
                }
                try #require(items == rest.prefix(size).map(model.json), "\(url + start)")
                try #require(page["total"] == .integer(total))
                rest = rest.dropFirst(size)
                next = page["next"]?.scalarText.map { "&p=" + $0 }
                try #require((next == nil) == rest.isEmpty)
                if random.number(0...5) == 0 { try ask.replaceItems(at: "/lanes/{lane}/cards") { $0 } }
            }
        }
    }

    private func write(to ask: CollectionBackend, and model: inout Model, using random: inout SeededRandom) throws {
        let (lane, owner, rank) = (random.number(1...2), random.number(0...2), random.number(0...2))
        let held = random.pick([String(owner), #"{"id": \#(owner), "level": 9}"#])
        let kind = model.cards.isEmpty ? 0 : random.number(0...8)
        guard kind > 2 else {
            model.highestID += 1
            model.cards.append(Card(id: model.highestID, lane: lane, owner: owner, rank: rank))
            let made = ask.json("POST /lanes/\(lane)/cards", #"{"id": "", "owner": \#(held), "rank": \#(rank)}"#)
            try #require(made["id"] == .string(String(model.highestID)))
            return
        }
        let index = random.number(0...model.cards.count - 1)
        let url = "/lanes/\(model.cards[index].lane)/cards/\(model.cards[index].id)"
        switch kind {
        case 3:
            ask("DELETE " + url)
            model.cards.remove(at: index)
        case 4:
            ask("PATCH " + url, #"{"lane": \#(lane), "rank": null}"#)
            (model.cards[index].lane, model.cards[index].rank) = (lane, nil)
        case 5:
            ask("PATCH " + url, #"{"owner": \#(held), "rank": \#(rank)}"#)
            (model.cards[index].owner, model.cards[index].rank) = (owner, rank)
        case 6:
            ask("PUT " + url, #"{"owner": \#(held)}"#)
            (model.cards[index].owner, model.cards[index].rank) = (owner, nil)
        case 7:
            ask("PUT " + url, ask.json(url).compactText())
        default:
            ask("PATCH /owners/\(owner)", #"{"level": \#(rank)}"#)
            model.levels[owner] = rank
        }
    }
}
