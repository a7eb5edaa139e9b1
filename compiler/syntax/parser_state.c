/* Hands the parser its tokens, and words its syntax errors. */
#include "syntax/parser_state.h"

#include <ctype.h>

#include "support/bounds.h"
#include "syntax/code_values.h"
#include "syntax/skipped_code.h"

int verse_parser_lex(VERSE_PARSER_STYPE *value, struct location *location, struct parser *parser)
{
    if (parser->next == parser->stream->count)
        return 0;
    const struct lexeme *const lexeme = &parser->stream->items[parser->next++];
    value->TOKEN_NAME = lexeme->comment;
    *location = (struct location){parser->source, lexeme->offset, lexeme->size};
    return lexeme->kind;
}

void verse_parser_error(const struct location *location, struct parser *parser, const char *message)
{
    (void)location, (void)parser, (void)message;
    exit_out_of_memory();
}

static const char *describe_expected(struct pool *pool, const char *const *expected, size_t count)
{
    struct text out = text_new(pool);
    for (size_t i = 0; i < count; i++) {
        text_add(&out, i == 0 ? "" : i + 1 < count ? ", " : " or ");
        if (expected[i][0] == '\'')
            text_format(&out, "`%c`", expected[i][1]);
        else
            text_add(&out, expected[i]);
    }
    return count > 0 ? out.data : "a type or value";
}

static const char *describe_found(struct pool *pool, const struct lexeme *found, const char *text)
{
    enum {
        LONGEST = 40
    };
    if (found->size == 0)
        return found->kind == ',' ? "`,`" : "the end of the line";
    struct text out = text_new(pool);
    text_add_char(&out, '`');
    text_add_printable(&out, text, found->size < LONGEST ? found->size : LONGEST);
    text_add_char(&out, '`');
    return out.data;
}

/* Returns help for the mistakes that one token gives away, or NULL. */
static const char *help_for(const struct lexeme *found, const char *text)
{
    if (found->kind == TOKEN_BAD_NUMBER ||
        (found->kind == '.' && (isdigit((uint8_t)text[1]) || found[-1].kind == TOKEN_INT)))
        return "numbers are written like `10`, `0xFF`, `1.0` and `2.5e-3`, and characters like "
               "`0o6B` and `0u00E9`";
    if (found->kind == TOKEN_ARROW)
        return "a function is not persistable; store an enum value that says which one to call";
    if (found->kind == TOKEN_UNKNOWN && *text == '\'')
        return "single quotes hold one character; write a string in double quotes";
    if (found->kind == TOKEN_UNKNOWN && (uint8_t)*text >= 0x80)
        return NOT_ASCII_HELP;
    if (found->kind == '/' && (text[1] == '/' || text[1] == '*'))
        return "a comment starts with `#`";
    return NULL;
}

/* Whether the token lies in the braces of a refinement type, and in no deeper block. */
static bool is_in_refinement(const struct stream *stream, const struct lexeme *found)
{
    size_t closed = 0;
    for (const struct lexeme *at = found - 1; at > stream->items && at->kind != TOKEN_END; at--) {
        closed += at->kind == TOKEN_CLOSE;
        if (at->kind == TOKEN_OPEN && closed-- == 0)
            return at[-1].kind == TOKEN_REFINEMENT;
    }
    return false;
}

void parser_fail(struct parser *parser, const char *const *expected, size_t count)
{
    const struct lexeme *found = &parser->stream->items[parser->next - 1];
    struct pool *const pool = parser->pool;
    const char *const text = parser->source->text + found->offset;
    const struct location location = {parser->source, found->offset, found->size};
    struct syntax_node *const code =
        code_value_error(pool, parser->source, parser->stream, parser->next - 1);
    struct syntax_node *const error = code ? code : node_branch(pool, NODE_ERROR, location);
    if (found->kind == TOKEN_UNCLOSED) {
        error->location = location;
        error->text = unclosed_message(*text);
        error->help = unclosed_help(error->location);
    } else if (found->kind == TOKEN_TOO_DEEP) {
        error->text =
            pool_format(pool, "brackets and blocks are nested more than %d deep", MAX_NESTING);
    } else if (!code) {
        error->text =
            pool_format(pool, "expected %s, not %s", describe_expected(pool, expected, count),
                        describe_found(pool, found, text));
        /* The token before may be the first half of another language's comment mark. */
        const bool is_second_half = found[-1].size == 1 && found[-1].offset + 1 == found->offset;
        error->help = help_for(found, text);
        if (!error->help && is_second_half && found[-1].kind == '/')
            error->help = help_for(found - 1, text - 1);
        if (!error->help && is_in_refinement(parser->stream, found))
            error->help =
                "a number with bounds is written like `type{_X:int where 0 <= _X, _X < 10}`";
    }
    parser->error = error;
}
