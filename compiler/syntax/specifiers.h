/* The words that Verse allows between angle brackets. */
#ifndef SYNTAX_SPECIFIERS_H
#define SYNTAX_SPECIFIERS_H

#include "support/diagnostics.h"

bool is_known_specifier(const char *word);

/* Returns the specifier that an unknown word is a typo for, or NULL. */
const char *intended_specifier(const char *word);

void report_unknown_specifier(struct report *report, struct location location, const char *word);

/* Returns the migration attribute that a word is, or is a typo for, such as "from"; or NULL. */
const char *intended_attribute(const char *word);

#endif
