/* Finds the comments above and beside a declaration, and strips their marks. */
#include "syntax/comments.h"

#include <ctype.h>
#include <string.h>

#include "support/text.h"
#include "syntax/items.h"

/* Returns the index of the first comment that no token before `token` follows. */
static size_t first_comment_before(const struct tokens *tokens, size_t token)
{
    size_t low = 0;
    for (size_t high = tokens->comment_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (tokens->comments[middle].next_token < token)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_directly_above(const struct tokens *tokens, const struct comment *comment,
                              size_t offset)
{
    size_t newlines = 0;
    for (size_t i = comment->offset + comment->size; i < offset; i++)
        newlines += tokens->source->text[i] == '\n';
    return comment->starts_line && newlines <= 1;
}

static void add_lines(struct text *out, const struct tokens *tokens, const struct comment *comment)
{
    const char *at = tokens->source->text + comment->offset;
    const char *end = at + comment->size;
    if (*at == '<') {
        at++;
        end -= 2;
    }
    while (at < end && *at == '#')
        at++;
    while (at < end) {
        const char *const newline = memchr(at, '\n', (size_t)(end - at));
        const char *last = newline ? newline : end;
        while (at < last && isblank((uint8_t)*at))
            at++;
        while (at < last && isblank((uint8_t)last[-1]))
            last--;
        if (!out->data)
            *out = text_new(out->pool);
        if (out->size > 0)
            text_add_char(out, '\n');
        text_add_printable(out, at, (size_t)(last - at));
        at = newline ? newline + 1 : end;
    }
}

/* The token after the item's first line, or 0 if another item shares the end of that line. */
static size_t after_first_line(struct span item)
{
    const struct token *const tokens = item.tokens->items;
    size_t next = line_end(item).at;
    if (!tokens[next].starts_line && (tokens[next].kind == ',' || tokens[next].kind == ';'))
        next++;
    return tokens[next].starts_line ? next : 0;
}

const char *comment_of(struct pool *pool, size_t first, struct span item)
{
    const struct tokens *const tokens = item.tokens;
    struct text out = {.pool = pool};
    size_t start = first_comment_before(tokens, first + 1);
    for (size_t below = tokens->items[first].offset;
         start > 0 && tokens->comments[start - 1].next_token == first &&
         is_directly_above(tokens, &tokens->comments[start - 1], below);)
        below = tokens->comments[--start].offset;
    for (; start < tokens->comment_count && tokens->comments[start].next_token <= item.at; start++)
        add_lines(&out, tokens, &tokens->comments[start]);

    const size_t next = after_first_line(item);
    const size_t last = first_comment_before(tokens, next);
    if (next > 0 && last < tokens->comment_count && tokens->comments[last].next_token == next &&
        !tokens->comments[last].starts_line)
        add_lines(&out, tokens, &tokens->comments[last]);
    while (out.size > 0 && out.data[out.size - 1] == '\n')
        out.data[--out.size] = '\0';
    return out.size > 0 ? out.data : NULL;
}
