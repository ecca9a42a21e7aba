// The assembler copies the files of Web into the program, so that seedctl needs no resource bundle beside it.
// SwiftPM's embedInCode would take seconds to compile, and is missing from builds for several architectures.
#include "SeedbedPage.h"

// This also tells the build system to compile again when one of them changes.
#if !(__has_include("index.html") && __has_include("page.css") && __has_include("frame.css") && \
      __has_include("list.css") && __has_include("detail.css") && __has_include("dom.js") && \
      __has_include("entry.js") && __has_include("json.js") && __has_include("body.js") && \
      __has_include("answer.js") && __has_include("stub.js") && __has_include("detail.js") && \
      __has_include("list.js") && __has_include("live.js") && __has_include("main.js") && \
      __has_include("pattern.js"))
#error "Put the folder Web on the header search path."
#endif

#ifdef __APPLE__
#define SECTION "__TEXT,__const"
#else
#define SECTION ".rodata"
#endif

#define PART(name) ".incbin \"" name "\"\n"
#define TEXT(symbol, parts) \
    __asm__(".pushsection " SECTION "\n" #symbol "_bytes:\n" parts ".byte 0\n.popsection\n"); \
    extern const char symbol##_bytes[] __asm__(#symbol "_bytes") __attribute__((visibility("hidden"))); \
    const char *const symbol = symbol##_bytes

TEXT(seedbed_page_html, PART("index.html"));
TEXT(seedbed_page_styles, PART("page.css") PART("frame.css") PART("list.css") PART("detail.css"));
TEXT(seedbed_page_scripts, PART("dom.js") PART("entry.js") PART("json.js") PART("body.js") PART("pattern.js")
                           PART("answer.js") PART("stub.js") PART("detail.js") PART("list.js") PART("live.js")
                           PART("main.js"));
