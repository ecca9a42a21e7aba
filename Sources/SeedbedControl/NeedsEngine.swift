#if !HAS_ENGINE
#error("Seedbed's test products need the engine. Build in debug, or leave the trait SeedsInRelease on.")
#endif
