/* Looks through what is stepped over for signs of save data. */
#include "syntax/skipped_code.h"

#include <string.h>

#include "syntax/items.h"
#include "syntax/specifiers.h"

static int kind_before(struct cursor cursor)
{
    return cursor.at > 0 ? cursor.tokens->items[cursor.at - 1].kind : 0;
}

/* One bracket is enough, since the other may be what is missing. */
static bool is_persistable(struct cursor cursor)
{
    if (cursor_is_word(cursor, "persistable"))
        return kind_before(cursor) == '<' || cursor_kind(cursor_next(cursor)) == '>';
    return cursor_is_word(cursor, "classpersistable") ||
           cursor_is_word(cursor, "structpersistable") || cursor_is_word(cursor, "enumpersistable");
}

static bool is_root(struct cursor cursor)
{
    if (!cursor_is_word(cursor, "weak_map") || cursor.end - cursor.at < 3)
        return false;
    cursor.at += 2;
    return cursor_is_word(after_qualifier(cursor), "player");
}

struct cursor find_persistable(struct cursor tokens)
{
    while (tokens.at < tokens.end && !is_persistable(tokens))
        tokens.at++;
    return tokens;
}

struct cursor find_root(struct cursor tokens)
{
    while (tokens.at < tokens.end && !is_root(tokens))
        tokens.at++;
    return tokens;
}

bool is_torn_weak_map(struct cursor type)
{
    const struct cursor arguments = cursor_next(type);
    if (cursor_kind(type) != TOKEN_NAME || strncmp(cursor_text(type), "weak", strlen("weak")) != 0)
        return !cursor_kind(type);
    if (!cursor_is_word(type, "weak_map") || cursor_kind(arguments) != '(')
        return true;
    const struct cursor key = after_qualifier(cursor_inside(arguments));
    const int after_key = cursor_kind(cursor_next(key));
    return cursor_kind(key) != TOKEN_NAME || (after_key != ',' && after_key != '.');
}

void guard_note_data(struct guard *guard, struct cursor place)
{
    if (cursor_token(place)->offset >= guard->last_data)
        guard->last_data = cursor_token(place)->offset + 1;
}

/* The first name on the line is most likely what it was meant to declare. */
static void note_hidden(struct guard *guard, struct cursor place)
{
    enum {
        LONGEST_HEADER = 64
    };
    struct cursor name = place;
    while (!cursor_token(name)->starts_line && name.at > 0 && place.at - name.at < LONGEST_HEADER)
        name.at--;
    while (name.at < place.at && cursor_kind(name) != TOKEN_NAME)
        name.at++;
    struct pool *const pool = guard->report->pool;
    const char *const text = pool_copy(pool, cursor_text(name), cursor_token(name)->size);
    table_set(pool, &guard->hidden->names, text, text);
}

static void report_hidden(struct guard *guard, struct cursor place, const char *message,
                          const char *help)
{
    report_error(guard->report, cursor_location(place), "%s", message)->help = help;
    guard_note_data(guard, place);
    note_hidden(guard, place);
}

static void report_root(struct guard *guard, struct cursor place)
{
    report_hidden(
        guard, place, "cannot read this root",
        "write `var Name:weak_map(player, type) = map{}`, and check the brackets above it");
}

bool guard_variable(struct guard *guard, struct cursor item)
{
    if (!cursor_is_word(item, "var"))
        return false;
    struct cursor at = item;
    while (at.at < at.end && !cursor_is_word(at, "player") && !cursor_is_word(at, "weak_map"))
        at.at++;
    if (at.at < at.end)
        report_root(guard, item);
    return at.at < at.end;
}

/* In a type's header every slip counts. Elsewhere `<` and `>` may be comparing things. */
static void check_spelling(struct guard *guard, struct cursor name, bool is_in_header)
{
    char word[32] = "";
    if (cursor_token(name)->size >= sizeof word)
        return;
    memcpy(word, cursor_text(name), cursor_token(name)->size);
    const char *const intended = intended_specifier(word);
    const bool means_data = intended && strcmp(intended, "persistable") == 0;
    if (intended && (is_in_header || means_data))
        report_unknown_specifier(guard->report, cursor_location(name), word);
    if (means_data)
        note_hidden(guard, name);
}

static bool is_type_keyword(struct cursor cursor)
{
    return cursor_is_word(cursor, "class") || cursor_is_word(cursor, "struct") ||
           cursor_is_word(cursor, "enum");
}

void guard_skipped(struct guard *guard, struct cursor tokens, enum root_allowance allowance)
{
    const struct cursor start = tokens;
    bool is_first_line = true;
    bool is_shallow_variable = false;
    size_t header_end = 0;
    for (; tokens.at < tokens.end; tokens.at++) {
        if (tokens.at > start.at && cursor_token(tokens)->starts_line) {
            is_first_line = false;
            is_shallow_variable = cursor_token(tokens)->indent <= cursor_token(start)->indent &&
                                  cursor_is_word(tokens, "var");
        }
        if (cursor_kind(tokens) != TOKEN_NAME)
            continue;
        if (tokens.at >= header_end && is_type_keyword(tokens))
            header_end = after_specifiers(cursor_next(tokens)).at;
        if (is_persistable(tokens) && is_first_line)
            report_hidden(guard, tokens, "cannot read this persistable declaration",
                          "write `name := class<final><persistable>:`, or the same with `struct` "
                          "or `enum`");
        else if (is_persistable(tokens))
            report_hidden(guard, tokens,
                          "this persistable type is inside code that is stepped over",
                          "declare it directly in a file or module; if it is meant to be, check "
                          "the brackets and indentation above it");
        else if (kind_before(tokens) == '<' && cursor_kind(cursor_next(tokens)) == '>')
            check_spelling(guard, tokens, tokens.at < header_end);
        else if (is_root(tokens) && (allowance == ROOTS_NOWHERE ||
                                     (allowance == ROOTS_IN_DEEPER_LINES && is_shallow_variable)))
            report_root(guard, tokens);
    }
}

/* Whether the text holds the phrase, with blanks anywhere in it. */
static bool mentions(const char *text, size_t size, const char *phrase)
{
    size_t matched = 0;
    for (size_t i = 0; i < size && phrase[matched]; i++)
        if (text[i] != ' ' && text[i] != '\t')
            matched = text[i] == phrase[matched] ? matched + 1 : text[i] == phrase[0];
    return !phrase[matched];
}

const char *unclosed_message(char opening)
{
    return opening == '"'   ? "this string is not closed"
           : opening == '<' ? "this comment is not closed"
                            : "this bracket is not closed";
}

const char *unclosed_help(struct location place)
{
    const char opening = place.source->text[place.offset];
    if (place.offset > 0 && place.source->text[place.offset - 1] == '\033')
        return "this is a terminal's colour code; remove those from the file";
    return opening == '"'   ? "end it with `\"` on the same line, and write a brace in it as `\\{`"
           : opening == '<' ? "end it with `#>`; comments nest, so each `<#` needs its own"
           : opening == '(' ? "add the missing `)`"
           : opening == '[' ? "add the missing `]`"
                            : "add the missing `}`";
}

void guard_unclosed(struct guard *guard, const struct tokens *tokens)
{
    bool is_first = true;
    size_t searched = 0;
    for (struct cursor at = {tokens, 0, tokens->count}; at.at < at.end; at.at++) {
        const struct token *const token = cursor_token(at);
        if (token->kind != TOKEN_UNCLOSED || token->offset < searched)
            continue;
        const char *const text = cursor_text(at);
        const bool holds_data = mentions(text, token->size, "<persistable>") ||
                                mentions(text, token->size, "weak_map(player");
        searched = token->offset + token->size;
        guard->hidden->is_unbounded |= holds_data;
        if (!holds_data && !(is_first && token->offset < guard->last_data))
            continue;
        struct diagnostic *const error =
            report_error(guard->report, cursor_location(at), "%s", unclosed_message(*text));
        error->note = "it would swallow the save data that is declared after it";
        error->help = unclosed_help(cursor_location(at));
        is_first = false;
    }
}
