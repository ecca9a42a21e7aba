#pragma once

/// The files of the traffic page, as UTF-8 text. Those of one kind are joined, each after those that it needs.
extern const char *_Nonnull const seedbed_page_html;
extern const char *_Nonnull const seedbed_page_styles;
extern const char *_Nonnull const seedbed_page_scripts;
