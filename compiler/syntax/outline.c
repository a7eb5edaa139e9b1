/* Cuts a file into items by brackets and indentation, and tells from the first few tokens of each
 * what it is. Types, modules, constants, aliases, variables and `using` go to the parser. Functions
 * and all else are stepped over, under the eyes of guard.c. */
#include "syntax/outline.h"

#include "support/bounds.h"
#include "syntax/comments.h"
#include "syntax/items.h"

/* The start of an item, as far as it fits `var<a> (owner:)Name<b>(parameters)<c>`. */
struct head {
    struct cursor item;
    size_t first;             /* the token where its attributes start */
    struct cursor name;       /* not at a TOKEN_NAME if the item has another form */
    struct cursor parameters; /* not at a '(' if it has none */
    struct cursor rest;
};

static struct head read_head(struct cursor item, size_t first)
{
    struct head head = {.item = item, .first = first, .name = item};
    const struct cursor after_var = after_qualifier(after_specifiers(cursor_next(item)));
    if (cursor_is_word(item, "var") && cursor_kind(after_var) == TOKEN_NAME)
        head.name = after_var;
    else if (cursor_kind(item) == '(' && cursor_kind(cursor_next(item)) == '.')
        head.name = after_qualifier(cursor_next(cursor_next(item))); /* an extension method */
    else
        head.name = after_qualifier(item);
    head.parameters = head.rest = after_specifiers(cursor_next(head.name));
    if (cursor_kind(head.parameters) == '(')
        head.rest = after_specifiers(cursor_next(head.parameters));
    return head;
}

static bool is_named(const struct head *head)
{
    return cursor_kind(head->name) == TOKEN_NAME;
}

static bool is_function(const struct head *head)
{
    const int kind = cursor_kind(head->rest);
    return is_named(head) && cursor_kind(head->parameters) == '(' &&
           (kind == ':' || kind == '=' || kind == TOKEN_DEFINE);
}

/* Takes the next item of a block, and guards its attributes. False at the block's end. */
static bool take_head(struct outline *outline, struct cursor *block, enum item_place place,
                      struct head *head)
{
    const struct cursor start = after_separators(*block);
    *block = after_separators(after_attributes(start));
    guard_skipped(&outline->guard, cursor_until(start, *block), ROOTS_NOWHERE);
    if (!cursor_kind(*block) && place == IN_TYPE && cursor_kind(start))
        report_error(outline->guard.report, cursor_location(start), "this attribute is for nothing")
            ->help = "put a member after it, or remove the `@`";
    if (!cursor_kind(*block))
        return false;
    *head = read_head(take_item(block, place), start.at);
    return true;
}

/* Adds names and specifiers, with the brackets among them as one token each. */
static void add_header(struct stream *stream, struct cursor tokens)
{
    for (; cursor_kind(tokens); tokens = cursor_next(tokens)) {
        if (after_qualifier(tokens).at != tokens.at)
            stream_add_expression(stream, cursor_until(tokens, cursor_next(tokens)));
        else if (cursor_kind(tokens) == '(' || cursor_kind(tokens) == '{')
            stream_add(stream, TOKEN_ARGUMENTS, tokens);
        else
            stream_add(stream, cursor_kind(tokens), tokens);
    }
}

static void add_head(struct outline *outline, const struct head *head)
{
    struct stream *const stream = &outline->stream;
    struct cursor start = head->item;
    if (start.at != head->name.at && cursor_is_word(start, "var")) {
        stream_add(stream, TOKEN_VAR, start);
        start.at++;
    }
    add_header(stream, cursor_until(start, head->name));
    stream_add(stream, TOKEN_NAME, head->name);
    stream->items[stream->count - 1].comment =
        comment_of(outline->guard.report->pool, head->first, head->item);
    add_header(stream, cursor_until(cursor_next(head->name), head->rest));
}

/* An unclosed token explains whatever the parser would stumble on before it. */
static void add_expression(struct stream *stream, struct cursor tokens)
{
    for (struct cursor at = tokens; at.at < at.end; at.at++) {
        if (cursor_kind(at) == TOKEN_UNCLOSED) {
            stream_add(stream, TOKEN_UNCLOSED, at);
            return;
        }
    }
    stream_add_expression(stream, tokens);
}

/* A field, an enum's value, a constant, an alias or a variable; or something for the parser to
 * refuse. */
static void add_data(struct outline *outline, const struct head *head)
{
    struct cursor rest = is_named(head) ? head->rest : head->item;
    if (is_named(head))
        add_head(outline, head);
    if (cursor_kind(rest) == ':' || cursor_kind(rest) == TOKEN_DEFINE) {
        stream_add(&outline->stream, cursor_kind(rest), rest);
        rest.at++;
    }
    add_expression(&outline->stream, rest);
    stream_mark(&outline->stream, TOKEN_END);
}

/* `if (X):` has the head of a method, but no result type. */
static bool is_method(const struct head *head)
{
    struct cursor rest = head->rest;
    struct cursor contents;
    const bool opens_block = take_block(&rest, &contents);
    if (cursor_is_word(head->item, "block"))
        return opens_block;
    return is_function(head) && !opens_block && cursor_kind(head->rest) != '=';
}

static bool has_unclosed(struct cursor tokens)
{
    while (tokens.at < tokens.end && cursor_kind(tokens) != TOKEN_UNCLOSED)
        tokens.at++;
    return tokens.at < tokens.end;
}

/* `Name:type`, and not `var`. */
static bool is_field(const struct head *head)
{
    struct cursor rest = head->rest;
    struct cursor contents;
    return is_named(head) && head->name.at == after_qualifier(head->item).at &&
           cursor_kind(head->parameters) != '(' && cursor_kind(rest) == ':' &&
           !take_block(&rest, &contents);
}

static void note_member(struct pool *pool, struct body *body, const struct head *head, int kind)
{
    const int last = head->item.tokens->items[head->item.end - 1].kind;
    if (kind == TOKEN_ENUM ? is_named(head) && !cursor_kind(head->rest) : is_field(head))
        PUSH(pool, body->fields, body->field_count, cursor_location(head->name));
    else
        body->is_odd |= !is_method(head);
    body->is_odd |= last == '=' || (last == ':' && is_method(head));
}

static void add_members(struct outline *outline, const struct head *type, int kind,
                        struct cursor block)
{
    struct body body = {.name = cursor_location(type->name), .is_odd = !cursor_kind(block)};
    for (struct head head; take_head(outline, &block, IN_TYPE, &head);) {
        note_member(outline->stream.pool, &body, &head, kind);
        if (!is_method(&head)) {
            add_data(outline, &head);
            continue;
        }
        guard_skipped(&outline->guard, head.item, ROOTS_ANYWHERE);
        if (has_unclosed(head.item))
            add_expression(&outline->stream, head.item);
        else
            stream_add(&outline->stream, TOKEN_METHOD, head.name);
        stream_mark(&outline->stream, TOKEN_END);
    }
    PUSH(outline->stream.pool, outline->bodies, outline->body_count, body);
}

static void watch(struct outline *outline, const struct head *head)
{
    PUSH(outline->stream.pool, outline->watched, outline->watched_count,
         cursor_location(head->name));
}

static void add_declarations(struct outline *outline, struct cursor block, size_t depth);

/* A persistable type or a module. The body goes to the parser only after a header that it will
 * accept, so that it never has to recover from an error across a body. */
static void add_container(struct outline *outline, const struct head *head, int kind, size_t depth)
{
    struct stream *const stream = &outline->stream;
    const struct cursor keyword = cursor_next(head->rest);
    struct cursor rest = after_specifiers(cursor_next(keyword));
    watch(outline, head);
    add_head(outline, head);
    stream_add(stream, TOKEN_DEFINE, head->rest);
    stream_add(stream, kind, keyword);
    add_header(stream, cursor_until(cursor_next(keyword), rest));
    if (kind != TOKEN_MODULE && cursor_kind(rest) == '(') {
        const struct cursor bases = cursor_until(rest, cursor_next(rest));
        if (cursor_kind(cursor_inside(rest)))
            stream_add(stream, TOKEN_ARGUMENTS, bases);
        else
            stream_add_plain(stream, bases);
        rest = cursor_next(rest);
    }
    const struct cursor opening = rest;
    struct cursor body;
    if (take_block(&rest, &body)) {
        stream_add(stream, TOKEN_OPEN, opening);
        if (kind == TOKEN_MODULE)
            add_declarations(outline, body, depth + 1);
        else
            add_members(outline, head, kind, body);
        stream_mark(stream, TOKEN_CLOSE);
    }
    stream_add_plain(stream, cursor_until(rest, line_end(rest)));
    stream_mark(stream, TOKEN_END);
}

/* The keyword after `Name :=`, as a token kind, or 0. */
static int keyword_of(const struct head *head)
{
    const struct cursor keyword = cursor_next(head->rest);
    if (!is_named(head) || cursor_kind(head->rest) != TOKEN_DEFINE ||
        head->name.at != after_qualifier(head->item).at ||
        after_specifiers(cursor_next(head->parameters)).at > cursor_next(head->parameters).at)
        return 0;
    return cursor_is_word(keyword, "class")       ? TOKEN_CLASS
           : cursor_is_word(keyword, "struct")    ? TOKEN_STRUCT
           : cursor_is_word(keyword, "enum")      ? TOKEN_ENUM
           : cursor_is_word(keyword, "module")    ? TOKEN_MODULE
           : cursor_is_word(keyword, "interface") ? TOKEN_OTHER_TYPE
                                                  : 0;
}

/* Where the body of a type opens. */
static struct cursor header_end(const struct head *head)
{
    struct cursor at = after_specifiers(cursor_next(cursor_next(head->rest)));
    while (cursor_kind(at) && cursor_kind(at) != ':' && cursor_kind(at) != '{' &&
           cursor_kind(at) != '.')
        at = cursor_next(at);
    return at;
}

static bool has_body(const struct head *head)
{
    struct cursor at = header_end(head);
    struct cursor body;
    return take_block(&at, &body) && !has_unclosed(cursor_until(head->item, header_end(head)));
}

/* A default may use these through a constant. The caller has guarded them. */
static void add_other_fields(struct outline *outline, const struct head *type)
{
    struct cursor opening = header_end(type);
    struct cursor block;
    /* A qualified name may not parse, and the parser must not recover inside the body. */
    if (type->name.at != type->item.at || !take_block(&opening, &block))
        return;
    while (cursor_kind(block = after_separators(after_attributes(after_separators(block))))) {
        const size_t first = block.at;
        const struct head head = read_head(take_item(&block, IN_TYPE), first);
        if (is_field(&head))
            add_data(outline, &head);
    }
}

static void add_other_type(struct outline *outline, const struct head *head)
{
    guard_skipped(&outline->guard, head->item,
                  cursor_kind(header_end(head)) == '{' ? ROOTS_ANYWHERE : ROOTS_IN_DEEPER_LINES);
    add_head(outline, head);
    stream_add(&outline->stream, TOKEN_DEFINE, head->rest);
    stream_add(&outline->stream, TOKEN_OTHER_TYPE, cursor_next(head->rest));
    stream_mark(&outline->stream, TOKEN_OPEN);
    add_other_fields(outline, head);
    stream_mark(&outline->stream, TOKEN_CLOSE);
    stream_mark(&outline->stream, TOKEN_END);
}

static void add_module(struct outline *outline, const struct head *head, size_t depth)
{
    guard_skipped(&outline->guard, cursor_until(head->item, header_end(head)), ROOTS_NOWHERE);
    if (depth < MAX_MODULE_DEPTH) {
        add_container(outline, head, TOKEN_MODULE, depth);
        return;
    }
    report_error(outline->guard.report, cursor_location(head->name),
                 "modules are nested more than %d deep", MAX_MODULE_DEPTH);
    outline->guard.hidden->is_unbounded = true;
}

static bool is_well_formed_module(const struct head *head)
{
    struct cursor rest = after_specifiers(cursor_next(cursor_next(head->rest)));
    struct cursor body;
    return cursor_kind(head->parameters) != '(' && take_block(&rest, &body) && !cursor_kind(rest);
}

static void add_module_data(struct outline *outline, const struct head *head)
{
    const struct cursor root = find_root(head->item);
    guard_skipped(&outline->guard, head->item, ROOTS_ANYWHERE);
    if (cursor_kind(find_persistable(head->item)))
        return;
    if (cursor_kind(root) ||
        (cursor_is_word(head->item, "var") && is_torn_weak_map(cursor_next(head->rest)))) {
        guard_note_data(&outline->guard, cursor_kind(root) ? root : head->name);
        watch(outline, head);
    }
    add_data(outline, head);
}

enum item_kind {
    ITEM_PERSISTABLE, /* or a module that holds save data */
    ITEM_DATA,
    ITEM_CODE,
    ITEM_UNKNOWN,
};

static enum item_kind add_declaration(struct outline *outline, const struct head *head,
                                      size_t depth)
{
    const int keyword = keyword_of(head);
    const int sign = cursor_kind(head->rest);
    if (!(is_named(head) && sign == ':' && cursor_kind(head->parameters) != '(') &&
        guard_variable(&outline->guard, head->item))
        return ITEM_CODE;
    if (keyword == TOKEN_MODULE && is_well_formed_module(head)) {
        const size_t last_data = outline->guard.last_data;
        add_module(outline, head, depth);
        return outline->guard.last_data > last_data ? ITEM_PERSISTABLE : ITEM_CODE;
    } else if (keyword && keyword != TOKEN_MODULE) {
        if (keyword != TOKEN_OTHER_TYPE &&
            cursor_kind(find_persistable(cursor_until(head->item, header_end(head))))) {
            guard_note_data(&outline->guard, head->name);
            add_container(outline, head, keyword, depth);
            return ITEM_PERSISTABLE;
        }
        add_other_type(outline, head);
    } else if (cursor_is_word(head->item, "using")) {
        guard_skipped(&outline->guard, head->item, ROOTS_NOWHERE);
        stream_add(&outline->stream, TOKEN_USING, head->item);
        stream_add_expression(&outline->stream, cursor_next(head->item));
        stream_mark(&outline->stream, TOKEN_END);
    } else if (is_function(head)) {
        guard_skipped(&outline->guard, head->item, ROOTS_IN_DEEPER_LINES);
    } else if (is_named(head) && (sign == ':' || sign == TOKEN_DEFINE)) {
        add_module_data(outline, head);
        return ITEM_DATA;
    } else {
        guard_skipped(&outline->guard, head->item, ROOTS_NOWHERE);
        return ITEM_UNKNOWN;
    }
    return ITEM_CODE;
}

/* Whether the item is no declaration, and so may be a damaged line of the type before it. */
static bool is_debris(const struct head *head, enum item_kind kind)
{
    struct cursor rest = head->rest;
    struct cursor contents;
    return kind == ITEM_UNKNOWN || (cursor_kind(rest) == ':' && take_block(&rest, &contents));
}

/* The last persistable type, as long as no code has come after it. */
struct last_type {
    struct cursor name;
    int opening; /* of its body, or 0 if there is no such type */
    bool starts_line;
    uint32_t indent;
    size_t next_item; /* the token where that starts */
};

/* What follows a body that is missing or not closed is part of that error. */
static struct last_type remember_type(const struct head *head, struct cursor rest_of_block)
{
    const struct token *const token = cursor_token(head->item);
    return (struct last_type){
        .name = head->name,
        .opening = has_body(head) ? cursor_kind(header_end(head)) : 0,
        .starts_line = token->starts_line,
        .indent = token->indent,
        .next_item = after_separators(rest_of_block).at,
    };
}

/* Whether an item looks like it fell out of the type before it. */
static bool is_stray_member(const struct last_type *type, const struct head *head,
                            enum item_kind kind)
{
    const struct cursor start = {head->item.tokens, head->first, head->item.end};
    const bool is_next = start.at == type->next_item;
    if ((is_next && is_debris(head, kind)) || *cursor_text(start) == '}')
        return true;
    if (type->opening == '{' || !type->starts_line)
        return false;
    if (!cursor_token(start)->starts_line)
        return is_next && type->opening == ':';
    return cursor_token(start)->indent > type->indent;
}

static void add_declarations(struct outline *outline, struct cursor block, size_t depth)
{
    struct report *const report = outline->guard.report;
    struct last_type type = {0};
    for (struct head head; take_head(outline, &block, IN_MODULE, &head);) {
        const size_t errors = report->count;
        const enum item_kind kind = add_declaration(outline, &head, depth);
        if (kind == ITEM_PERSISTABLE) {
            type = remember_type(&head, block);
        } else if (kind == ITEM_CODE || report->count > errors) {
            type.opening = 0;
        } else if (type.opening && is_stray_member(&type, &head, kind)) {
            report_error(report, cursor_location(head.item),
                         "this looks like part of %.*s, but is outside it",
                         (int)cursor_token(type.name)->size, cursor_text(type.name))
                ->help =
                (uint8_t)*cursor_text(head.item) >= 0x80
                    ? NOT_ASCII_HELP
                    : "put all members between the braces, or on deeper lines after a `:`, "
                      "indented alike with either tabs or spaces";
            type.opening = 0;
            if (outline->body_count > 0)
                outline->bodies[outline->body_count - 1].is_odd = true;
        }
    }
}

void outline_file(struct outline *outline, const struct tokens *tokens)
{
    add_declarations(outline, (struct cursor){tokens, 0, tokens->count}, 0);
    guard_unclosed(&outline->guard, tokens);
}
