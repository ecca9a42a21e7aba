import SeedbedEngine

/// An HTTP Archive. Its reader is in the core, since an app replays one too.
struct HARFormat: StubFormat {
    let name = "a HAR file"

    func recognizes(_ input: StubInput) -> Bool { input.firstKey(among: []) == "log" }

    func stubs(in input: StubInput) throws -> Stubs {
        try StubFile.parse(input.data, name: input.name, folder: input.folder)
    }

    func capture(in input: StubInput, keeps: (String) -> Bool) throws -> Capture? {
        try Capture(har: input.data, name: input.name, folder: input.folder, keeps: keeps)
    }
}
