/* Skipping never hides data: these look through what is stepped over for signs of it. */
#ifndef SYNTAX_SKIPPED_CODE_H
#define SYNTAX_SKIPPED_CODE_H

#include "syntax/parse.h"
#include "syntax/tokens.h"

#define NOT_ASCII_HELP "outside strings and comments, Verse is ASCII; retype this character"

struct guard {
    struct report *report;
    size_t last_data; /* 1 + the offset of the last sign of save data, read or not; or 0 */
    struct hidden_names *hidden;
};

/* Where `weak_map(player, ...)` is no root. */
enum root_allowance {
    ROOTS_NOWHERE,
    ROOTS_IN_DEEPER_LINES, /* and in the first: as parameters, locals and members */
    ROOTS_ANYWHERE,
};

/* Both give the first place among the tokens, at any depth, or their end. */
struct cursor find_persistable(struct cursor tokens);
struct cursor find_root(struct cursor tokens);

/* Whether a type is missing, or starts like `weak_map(key,` but is not quite that. */
bool is_torn_weak_map(struct cursor type);

/* For an item that is not of the form `name:type`: reports it if it is a `var` to do with players,
 * and returns whether it did. */
bool guard_variable(struct guard *guard, struct cursor item);

/* Notes that there is save data here. */
void guard_note_data(struct guard *guard, struct cursor place);

/* Reports each <persistable>, misspelt specifier and root among tokens that are not read. */
void guard_skipped(struct guard *guard, struct cursor tokens, enum root_allowance allowance);

/* Reports a bracket, string or comment that is left open before save data. Call it last. */
void guard_unclosed(struct guard *guard, const struct tokens *tokens);

/* What is wrong with a TOKEN_UNCLOSED, by its first character, and what to do about it. */
const char *unclosed_message(char opening);
const char *unclosed_help(struct location place);

#endif
