/* Stepping over gameplay code must never hide save data, so these search it for signs of any. */
#ifndef SYNTAX_SKIPPED_CODE_H
#define SYNTAX_SKIPPED_CODE_H

#include "syntax/parse.h"
#include "syntax/tokens.h"

#define NOT_ASCII_HELP "outside strings and comments, Verse is ASCII; retype this character"

struct skipped_code {
    struct report *report;
    size_t last_data; /* 1 + the offset of the last sign of save data, read or not; or 0 */
    struct hidden_names *hidden;
};

/* Where skipped code may mention `weak_map(player, ...)` without that being taken for a root. */
enum root_allowance {
    ROOTS_NOWHERE,
    ROOTS_IN_DEEPER_LINES, /* also the first line: as parameters, locals and members */
    ROOTS_ANYWHERE,
};

/* Whether the span starts at the word of <persistable>, or at `weak_map(player`. */
bool is_persistable(struct span span);
bool is_root(struct span span);

/* Whether a type is missing, or starts like `weak_map(key,` but is not quite that. */
bool is_malformed_weak_map(struct span type);

/* Takes an item that is not of the form `name:type`. If it is a `var` that mentions `player` or
 * `weak_map`, this reports it as an unreadable root and returns true. */
bool check_variable(struct skipped_code *skipped, struct span item);

/* Moves `last_data` up to this token. */
void note_save_data(struct skipped_code *skipped, struct span at);

/* Reports each <persistable>, misspelt specifier and root among tokens that are not read. */
void check_skipped(struct skipped_code *skipped, struct span tokens, enum root_allowance allowance);

/* Reports a bracket, string or comment that is left open before save data. Call it last. */
void check_unclosed(struct skipped_code *skipped, const struct tokens *tokens);

/* The message for a TOKEN_UNCLOSED that starts with this character, and the help for one. */
const char *unclosed_message(char opening);
const char *unclosed_help(struct location location);

#endif
