/* Where blocks and their items end. In doubt an item ends early: what is left over is then looked
 * at by itself, where a longer item could have hidden it. */
#include "syntax/items.h"

static struct cursor previous(struct cursor cursor)
{
    cursor.at--;
    return cursor;
}

static bool is_separator(struct cursor cursor)
{
    return cursor_kind(cursor) == ',' || cursor_kind(cursor) == ';';
}

static bool is_operator(struct cursor cursor)
{
    const int kind = cursor_kind(cursor);
    return kind == '+' || kind == '-' || kind == '*' || kind == '/' || kind == '.' || kind == '=' ||
           kind == TOKEN_DEFINE || kind == TOKEN_MAPS_TO || cursor_is_word(cursor, "and") ||
           cursor_is_word(cursor, "or");
}

/* Whether a line that starts with this token can only be the rest of the line before. */
static bool is_sequel(struct cursor cursor)
{
    return cursor_kind(cursor) == '{' ||
           (cursor_kind(cursor) == TOKEN_UNCLOSED && *cursor_text(cursor) == '{') ||
           cursor_is_word(cursor, "then") || cursor_is_word(cursor, "else") ||
           cursor_is_word(cursor, "do");
}

static bool opens_deeper_lines(struct cursor cursor, enum item_place place)
{
    const int kind = cursor_kind(cursor);
    return kind == ':' || (place != IN_VALUE && (kind == '=' || kind == TOKEN_DEFINE));
}

struct extent {
    enum item_place place;
    uint32_t indent;      /* of the item's first line */
    bool is_in_body;      /* among the deeper lines that the item opened */
    uint32_t body_indent; /* of the first of those */
};

static bool line_belongs(struct extent *extent, struct cursor line)
{
    const uint32_t indent = cursor_token(line)->indent;
    const struct cursor before = previous(line);
    if (indent <= extent->indent) {
        extent->is_in_body = false;
        return is_sequel(line) || (extent->place == IN_VALUE && is_operator(before));
    }
    if (!extent->is_in_body && opens_deeper_lines(before, extent->place)) {
        extent->is_in_body = true;
        extent->body_indent = indent;
    }
    if (extent->is_in_body && (extent->place != IN_TYPE || indent >= extent->body_indent))
        return true;
    /* In a list, `-1` starts an item. */
    return is_sequel(line) || is_operator(before) || cursor_kind(line) == TOKEN_MAPS_TO ||
           (extent->place != IN_VALUE && (is_operator(line) || cursor_kind(line) == '<'));
}

struct cursor after_separators(struct cursor block)
{
    while (is_separator(block))
        block.at++;
    return block;
}

struct cursor take_item(struct cursor *block, enum item_place place)
{
    struct cursor item = *block;
    struct extent extent = {.place = place, .indent = cursor_token(item)->indent};
    do {
        /* What an unclosed bracket was meant to hold is most likely the deeper lines. */
        if (cursor_kind(*block) == TOKEN_UNCLOSED || cursor_kind(*block) == TOKEN_EXCUSED)
            extent.is_in_body = true;
        *block = cursor_next(*block);
    } while (cursor_kind(*block) &&
             (!cursor_token(*block)->starts_line || line_belongs(&extent, *block)) &&
             (extent.is_in_body || !is_separator(*block)));
    item.end = block->at;
    while (place != IN_VALUE && item.end > item.at + 1 &&
           is_separator((struct cursor){item.tokens, item.end - 1, item.end}))
        item.end--;
    return item;
}

static struct cursor after_deeper_lines(struct cursor cursor, uint32_t indent)
{
    while (cursor_kind(cursor) &&
           (!cursor_token(cursor)->starts_line || cursor_token(cursor)->indent > indent))
        cursor = cursor_next(cursor);
    return cursor;
}

bool take_block(struct cursor *item, struct cursor *contents)
{
    const struct token *const token = cursor_token(*item);
    const struct cursor next = cursor_next(*item);
    const int kind = cursor_kind(*item);
    if (kind == '{') {
        *contents = cursor_inside(*item);
        *item = next;
    } else if (kind == ':' && (!cursor_kind(next) || cursor_token(next)->starts_line)) {
        *item = after_deeper_lines(next, token->indent);
        *contents = cursor_until(next, *item);
    } else if (kind == '.' && (cursor_text(*item)[1] == ' ' || cursor_text(*item)[1] == '\t') &&
               cursor_kind(next) && !cursor_token(next)->starts_line) {
        *contents = next;
        item->at = item->end;
    } else {
        return false;
    }
    return true;
}

struct cursor after_qualifier(struct cursor item)
{
    const bool is_qualifier =
        cursor_kind(item) == '(' && item.tokens->items[cursor_token(item)->partner - 1].kind == ':';
    return is_qualifier ? cursor_next(item) : item;
}

static struct cursor after_attribute_arguments(struct cursor at)
{
    const struct cursor next = cursor_next(at);
    /* Parentheses may also begin what follows: `(owner:)Name`, or `(Receiver:t).Name()`. */
    if (cursor_kind(at) == '(' && !cursor_token(at)->starts_line && cursor_kind(next) != '.' &&
        after_qualifier(at).at == at.at)
        at = next;
    struct cursor contents;
    if (cursor_kind(at) != '.')
        take_block(&at, &contents);
    return at;
}

struct cursor after_attributes(struct cursor block)
{
    while (cursor_kind(block) == '@') {
        struct cursor name = after_qualifier(cursor_next(block));
        if (cursor_kind(name) != TOKEN_NAME || cursor_token(name)->starts_line)
            break;
        while (cursor_kind(cursor_next(name)) == '.' &&
               cursor_kind(cursor_next(cursor_next(name))) == TOKEN_NAME)
            name.at += 2;
        block = after_attribute_arguments(cursor_next(name));
    }
    return block;
}

struct cursor after_specifiers(struct cursor item)
{
    while (cursor_kind(item) == '<' && cursor_kind(cursor_next(item)) == TOKEN_NAME) {
        struct cursor close = cursor_next(cursor_next(item));
        if (cursor_kind(close) == '{' || cursor_kind(close) == '(')
            close = cursor_next(close);
        if (cursor_kind(close) != '>')
            break;
        item = cursor_next(close);
    }
    return item;
}

struct cursor line_end(struct cursor item)
{
    if (item.at < item.end)
        item.at++;
    while (item.at < item.end && !cursor_token(item)->starts_line)
        item.at++;
    return item;
}
