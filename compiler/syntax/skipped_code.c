/* Reports the save data that stepping over code, or an unclosed bracket, would hide. */
#include "syntax/skipped_code.h"

#include <string.h>

#include "syntax/items.h"
#include "syntax/specifiers.h"

static int kind_before(struct span span)
{
    return span.at > 0 ? span.tokens->items[span.at - 1].kind : 0;
}

/* One angle bracket is enough, since the typo may be that the other is missing. */
bool is_persistable(struct span span)
{
    if (span_is_word(span, "persistable"))
        return kind_before(span) == '<' || span_kind(span_next(span)) == '>';
    return span_is_word(span, "classpersistable") || span_is_word(span, "structpersistable") ||
           span_is_word(span, "enumpersistable") || span_is_word(span, "unionpersistable");
}

static bool is_root_key(struct span span)
{
    return span_is_word(span, "player") || span_is_word(span, "persistent_key");
}

bool is_root(struct span span)
{
    if (!span_is_word(span, "weak_map") || span.end - span.at < 3)
        return false;
    span.at += 2;
    return is_root_key(after_qualifier(span));
}

bool is_malformed_weak_map(struct span type)
{
    const struct span arguments = span_next(type);
    if (span_kind(type) != TOKEN_NAME || strncmp(span_text(type), "weak", strlen("weak")) != 0)
        return !span_kind(type);
    if (!span_is_word(type, "weak_map") || span_kind(arguments) != '(')
        return true;
    const struct span key = after_qualifier(span_inside(arguments));
    const int after_key = span_kind(span_next(key));
    return span_kind(key) != TOKEN_NAME || (after_key != ',' && after_key != '.');
}

void note_save_data(struct skipped_code *skipped, struct span at)
{
    if (span_token(at)->offset >= skipped->last_data)
        skipped->last_data = span_token(at)->offset + 1;
}

/* Notes the first name on the line as hidden, since that is most likely what the line declares. */
static void note_hidden(struct skipped_code *skipped, struct span at)
{
    enum {
        LONGEST_HEADER = 64
    };
    struct span name = at;
    while (!span_token(name)->starts_line && name.at > 0 && at.at - name.at < LONGEST_HEADER)
        name.at--;
    while (name.at < at.at && span_kind(name) != TOKEN_NAME)
        name.at++;
    struct pool *const pool = skipped->report->pool;
    const char *const text = pool_copy(pool, span_text(name), span_token(name)->size);
    table_set(pool, &skipped->hidden->names, text, text);
}

static void report_hidden(struct skipped_code *skipped, struct span at, const char *message,
                          const char *help)
{
    report_error(skipped->report, span_location(at), "%s", message)->help = help;
    note_save_data(skipped, at);
    note_hidden(skipped, at);
}

static void report_root(struct skipped_code *skipped, struct span at)
{
    report_hidden(
        skipped, at, "cannot read this root",
        "write `var Name:weak_map(player, type) = map{}`, and check the brackets above it");
}

bool check_variable(struct skipped_code *skipped, struct span item)
{
    if (!span_is_word(item, "var"))
        return false;
    struct span at = item;
    while (at.at < at.end && !is_root_key(at) && !span_is_word(at, "weak_map"))
        at.at++;
    if (at.at < at.end)
        report_root(skipped, item);
    return at.at < at.end;
}

/* In a type's header every misspelt specifier is reported. Elsewhere `<` and `>` may be
 * comparisons, so only a misspelt <persistable> is. */
static void check_spelling(struct skipped_code *skipped, struct span name, bool is_in_header)
{
    char word[32] = "";
    if (span_token(name)->size >= sizeof word)
        return;
    memcpy(word, span_text(name), span_token(name)->size);
    const char *const intended = intended_specifier(word);
    const bool means_data = intended && strcmp(intended, "persistable") == 0;
    if (intended && (is_in_header || means_data))
        report_unknown_specifier(skipped->report, span_location(name), word);
    if (means_data)
        note_hidden(skipped, name);
}

static bool is_type_keyword(struct span span)
{
    return span_is_word(span, "class") || span_is_word(span, "struct") ||
           span_is_word(span, "enum") || span_is_word(span, "union");
}

void check_skipped(struct skipped_code *skipped, struct span tokens, enum root_allowance allowance)
{
    const struct span start = tokens;
    bool is_first_line = true;
    bool is_shallow_variable = false;
    size_t header_end = 0;
    bool is_class = false;
    for (; tokens.at < tokens.end; tokens.at++) {
        if (tokens.at > start.at && span_token(tokens)->starts_line) {
            is_first_line = false;
            is_shallow_variable = span_token(tokens)->indent <= span_token(start)->indent &&
                                  span_is_word(tokens, "var");
        }
        if (span_kind(tokens) != TOKEN_NAME)
            continue;
        if (tokens.at >= header_end && is_type_keyword(tokens)) {
            header_end = after_specifiers(span_next(tokens)).at;
            is_class = span_is_word(tokens, "class");
        }
        /* <persistent> marks a class that can be the key of a root. If it was a slip, any field or
         * root that holds the class is an error. */
        if (is_class && tokens.at < header_end && span_is_word(tokens, "persistent"))
            continue;
        if (is_persistable(tokens) && is_first_line)
            report_hidden(skipped, tokens, "cannot read this persistable declaration",
                          "write `name := class<final><persistable>:`, or the same with `struct` "
                          "or `enum`");
        else if (is_persistable(tokens))
            report_hidden(skipped, tokens,
                          "this persistable type is inside code that is stepped over",
                          "declare it directly in a file or module; if it is meant to be, check "
                          "the brackets and indentation above it");
        else if (kind_before(tokens) == '<' && span_kind(span_next(tokens)) == '>')
            check_spelling(skipped, tokens, tokens.at < header_end);
        else if (is_root(tokens) && (allowance == ROOTS_NOWHERE ||
                                     (allowance == ROOTS_IN_DEEPER_LINES && is_shallow_variable)))
            report_root(skipped, tokens);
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

const char *unclosed_help(struct location location)
{
    const char opening = location.source->text[location.offset];
    if (location.offset > 0 && location.source->text[location.offset - 1] == '\033')
        return "this is a terminal's colour code; remove those from the file";
    return opening == '"'   ? "end it with `\"` on the same line, and write a brace in it as `\\{`"
           : opening == '<' ? "end it with `#>`; comments nest, so each `<#` needs its own"
           : opening == '(' ? "add the missing `)`"
           : opening == '[' ? "add the missing `]`"
                            : "add the missing `}`";
}

void check_unclosed(struct skipped_code *skipped, const struct tokens *tokens)
{
    bool is_first = true;
    size_t searched = 0;
    for (struct span at = {tokens, 0, tokens->count}; at.at < at.end; at.at++) {
        const struct token *const token = span_token(at);
        if (token->kind != TOKEN_UNCLOSED || token->offset < searched)
            continue;
        const char *const text = span_text(at);
        const bool holds_data = mentions(text, token->size, "<persistable>") ||
                                mentions(text, token->size, "weak_map(player") ||
                                mentions(text, token->size, "weak_map(persistent_key");
        searched = token->offset + token->size;
        skipped->hidden->is_unbounded |= holds_data;
        if (!holds_data && !(is_first && token->offset < skipped->last_data))
            continue;
        struct diagnostic *const error =
            report_error(skipped->report, span_location(at), "%s", unclosed_message(*text));
        error->note = "it would swallow the save data that is declared after it";
        error->help = unclosed_help(span_location(at));
        is_first = false;
    }
}
