#if !HAS_ENGINE
#error(
    """
    seedctl and Seedbed's test products need the engine, which a release build holds only with the trait \
    SeedsInRelease. In Seedbed's own folder, add --traits SeedsInRelease to the command. In a package that depends \
    on Seedbed, write traits: ["SeedsInRelease"] after its URL. In Xcode, select the trait (26.4 or later), or give the \
    build configuration a name with "Debug" in it.
    """)
#endif
