/* Cuts a file into items by brackets and indentation, and tells from the first few tokens of each
 * what it is. Types, modules, constants, aliases, variables and `using` go to the parser. So do
 * <native> functions and the attributes of migrations. All else is stepped over, after
 * skipped_code.c has checked them for save data. */
#include "syntax/outline.h"

#include "support/bounds.h"
#include "syntax/items.h"
#include "syntax/scan.h"
#include "syntax/specifiers.h"

/* The start of an item, as far as it fits `var<a> (owner:)Name<b>(parameters)<c>`. */
struct head {
    struct span item;
    size_t first;           /* the token where its attributes start */
    struct span name;       /* not at a TOKEN_NAME if the item has another form */
    struct span parameters; /* not at a '(' if it has none */
    struct span rest;
};

static struct head read_head(struct span item, size_t first)
{
    struct head head = {.item = item, .first = first, .name = item};
    const struct span after_var = after_qualifier(after_specifiers(span_next(item)));
    if (span_is_word(item, "var") && span_kind(after_var) == TOKEN_NAME)
        head.name = after_var;
    else if (span_kind(item) == '(' && span_kind(span_next(item)) == '.')
        head.name = after_qualifier(span_next(span_next(item))); /* an extension method */
    else
        head.name = after_qualifier(item);
    head.parameters = head.rest = after_specifiers(span_next(head.name));
    if (span_kind(head.parameters) == '(')
        head.rest = after_specifiers(span_next(head.parameters));
    return head;
}

static bool is_named(const struct head *head)
{
    return span_kind(head->name) == TOKEN_NAME;
}

static bool is_function(const struct head *head)
{
    const int kind = span_kind(head->rest);
    return is_named(head) && span_kind(head->parameters) == '(' &&
           (kind == ':' || kind == '=' || kind == TOKEN_DEFINE);
}

static bool is_unclosed(struct span span)
{
    return span_kind(span) == TOKEN_UNCLOSED;
}

/* An unclosed token is added alone, since it explains any syntax error that comes before it. */
static void add_expression(struct stream *stream, struct span tokens)
{
    const struct span unclosed = span_find(tokens, is_unclosed);
    if (span_kind(unclosed))
        stream_add(stream, TOKEN_UNCLOSED, unclosed);
    else
        stream_add_expression(stream, tokens);
}

/* Adds each attribute at the start of the block that looks like a migration's, and drops all. */
static struct span add_attributes(struct stream *stream, struct span block)
{
    for (struct span name, arguments; take_attribute(&block, &name, &arguments);) {
        if (!intended_attribute(pool_copy(stream->pool, span_text(name), span_token(name)->size)))
            continue;
        stream_add(stream, TOKEN_ATTRIBUTE, name);
        add_expression(stream, arguments);
        stream_mark(stream, TOKEN_END);
    }
    return block;
}

/* Takes the next item of a block, and checks its attributes. Returns false at the block's end. */
static bool take_head(struct outline *outline, struct span *block, enum item_context context,
                      struct head *head)
{
    const struct span start = after_separators(*block);
    *block = after_separators(add_attributes(&outline->stream, start));
    check_skipped(&outline->skipped, span_until(start, *block), ROOTS_NOWHERE);
    if (!span_kind(*block) && context == IN_TYPE && span_kind(start))
        report_error(outline->skipped.report, span_location(start), "this attribute is for nothing")
            ->help = "put a member after it, or remove the `@`";
    if (!span_kind(*block))
        return false;
    *head = read_head(take_item(block, context), start.at);
    return true;
}

/* Adds names and specifiers, with the brackets among them as one token each. */
static void add_header(struct stream *stream, struct span tokens)
{
    for (; span_kind(tokens); tokens = span_next(tokens)) {
        if (after_qualifier(tokens).at != tokens.at)
            stream_add_expression(stream, span_until(tokens, span_next(tokens)));
        else if (span_kind(tokens) == '(' || span_kind(tokens) == '{')
            stream_add(stream, TOKEN_ARGUMENTS, tokens);
        else
            stream_add(stream, span_kind(tokens), tokens);
    }
}

static void add_head(struct outline *outline, const struct head *head)
{
    struct stream *const stream = &outline->stream;
    struct span start = head->item;
    if (start.at != head->name.at && span_is_word(start, "var")) {
        stream_add(stream, TOKEN_VAR, start);
        start.at++;
    }
    add_header(stream, span_until(start, head->name));
    stream_add(stream, TOKEN_NAME, head->name);
    stream->items[stream->count - 1].comment =
        comment_of(outline->skipped.report->pool, head->first, head->item);
    add_header(stream, span_until(span_next(head->name), head->rest));
}

/* Adds a field, enum value, constant, alias or variable, or something for the parser to refuse. */
static void add_data(struct outline *outline, const struct head *head)
{
    struct span rest = is_named(head) ? head->rest : head->item;
    if (is_named(head))
        add_head(outline, head);
    if (span_kind(rest) == ':' || span_kind(rest) == TOKEN_DEFINE) {
        stream_add(&outline->stream, span_kind(rest), rest);
        rest.at++;
    }
    add_expression(&outline->stream, rest);
    stream_mark(&outline->stream, TOKEN_END);
}

/* `if (X):` has the head of a method, but no result type. */
static bool is_method(const struct head *head)
{
    if (span_is_word(head->item, "block"))
        return opens_block(head->rest);
    return is_function(head) && !opens_block(head->rest) && span_kind(head->rest) != '=';
}

/* Whether the item has the form `Name:type`, with no `var`. */
static bool is_field(const struct head *head)
{
    return is_named(head) && head->name.at == after_qualifier(head->item).at &&
           span_kind(head->parameters) != '(' && span_kind(head->rest) == ':' &&
           !opens_block(head->rest);
}

static void note_member(struct pool *pool, struct body *body, const struct head *head, int kind)
{
    const int last = head->item.tokens->items[head->item.end - 1].kind;
    if (kind == TOKEN_ENUM ? is_named(head) && !span_kind(head->rest) : is_field(head))
        PUSH(pool, body->fields, body->field_count, span_location(head->name));
    else
        body->is_unlikely |= !is_method(head);
    body->is_unlikely |= last == '=' || (last == ':' && is_method(head));
}

static void add_members(struct outline *outline, const struct head *type, int kind,
                        struct span block)
{
    struct body body = {.name = span_location(type->name), .is_unlikely = !span_kind(block)};
    for (struct head head; take_head(outline, &block, IN_TYPE, &head);) {
        note_member(outline->stream.pool, &body, &head, kind);
        if (!is_method(&head)) {
            add_data(outline, &head);
            continue;
        }
        check_skipped(&outline->skipped, head.item, ROOTS_ANYWHERE);
        if (span_kind(span_find(head.item, is_unclosed)))
            add_expression(&outline->stream, head.item);
        else
            stream_add(&outline->stream, TOKEN_METHOD, head.name);
        stream_mark(&outline->stream, TOKEN_END);
    }
    PUSH(outline->stream.pool, outline->bodies, outline->body_count, body);
}

static void note_required(struct outline *outline, const struct head *head)
{
    PUSH(outline->stream.pool, outline->required, outline->required_count,
         span_location(head->name));
}

static void add_declarations(struct outline *outline, struct span block, size_t depth);

/* Adds a persistable type or a module. The body goes to the parser only after a header that the
 * parser will accept, so that it never has to recover from an error across a body. */
static void add_with_body(struct outline *outline, const struct head *head, int kind, size_t depth)
{
    struct stream *const stream = &outline->stream;
    const struct span keyword = span_next(head->rest);
    struct span rest = after_specifiers(span_next(keyword));
    note_required(outline, head);
    add_head(outline, head);
    stream_add(stream, TOKEN_DEFINE, head->rest);
    stream_add(stream, kind, keyword);
    add_header(stream, span_until(span_next(keyword), rest));
    if (kind != TOKEN_MODULE && span_kind(rest) == '(') {
        const struct span bases = span_until(rest, span_next(rest));
        if (span_kind(span_inside(rest)))
            stream_add(stream, TOKEN_ARGUMENTS, bases);
        else
            stream_add_plain(stream, bases);
        rest = span_next(rest);
    }
    const struct span opening = rest;
    struct span body;
    if (take_block(&rest, &body)) {
        stream_add(stream, TOKEN_OPEN, opening);
        if (kind == TOKEN_MODULE)
            add_declarations(outline, body, depth + 1);
        else
            add_members(outline, head, kind, body);
        stream_mark(stream, TOKEN_CLOSE);
    }
    stream_add_plain(stream, span_until(rest, line_end(rest)));
    stream_mark(stream, TOKEN_END);
}

/* A project may have a type or module named `union`, so the word alone is no keyword. */
static bool starts_union(struct span span)
{
    return span_is_word(span, "union") &&
           (span_kind(span_next(span)) == '<' || opens_block(span_next(span)));
}

/* The keyword after `Name :=`, as a token kind, or 0. */
static int keyword_of(const struct head *head)
{
    const struct span keyword = span_next(head->rest);
    if (!is_named(head) || span_kind(head->rest) != TOKEN_DEFINE ||
        head->name.at != after_qualifier(head->item).at ||
        after_specifiers(span_next(head->parameters)).at > span_next(head->parameters).at)
        return 0;
    return span_is_word(keyword, "class")       ? TOKEN_CLASS
           : span_is_word(keyword, "struct")    ? TOKEN_STRUCT
           : span_is_word(keyword, "enum")      ? TOKEN_ENUM
           : starts_union(keyword)              ? TOKEN_UNION
           : span_is_word(keyword, "module")    ? TOKEN_MODULE
           : span_is_word(keyword, "interface") ? TOKEN_OTHER_TYPE
                                                : 0;
}

/* Where the body of a type opens. */
static struct span header_end(const struct head *head)
{
    struct span at = after_specifiers(span_next(span_next(head->rest)));
    while (span_kind(at) && span_kind(at) != ':' && span_kind(at) != '{' && span_kind(at) != '.')
        at = span_next(at);
    return at;
}

/* Adds the fields of a type that is not persistable, since a default may use them through a
 * constant. The caller has already checked them for save data. */
static void add_other_fields(struct outline *outline, const struct head *type)
{
    struct span opening = header_end(type);
    struct span block;
    /* A qualified name may not parse, and the parser must not recover inside the body. */
    if (type->name.at != type->item.at || !take_block(&opening, &block))
        return;
    while (span_kind(
        block = after_separators(add_attributes(&outline->stream, after_separators(block))))) {
        const size_t first = block.at;
        const struct head head = read_head(take_item(&block, IN_TYPE), first);
        if (is_field(&head))
            add_data(outline, &head);
    }
}

static void add_other_type(struct outline *outline, const struct head *head)
{
    check_skipped(&outline->skipped, head->item,
                  span_kind(header_end(head)) == '{' ? ROOTS_ANYWHERE : ROOTS_IN_DEEPER_LINES);
    add_head(outline, head);
    stream_add(&outline->stream, TOKEN_DEFINE, head->rest);
    stream_add(&outline->stream, TOKEN_OTHER_TYPE, span_next(head->rest));
    stream_mark(&outline->stream, TOKEN_OPEN);
    add_other_fields(outline, head);
    stream_mark(&outline->stream, TOKEN_CLOSE);
    stream_mark(&outline->stream, TOKEN_END);
}

static void add_module(struct outline *outline, const struct head *head, size_t depth)
{
    check_skipped(&outline->skipped, span_until(head->item, header_end(head)), ROOTS_NOWHERE);
    if (depth < MAX_MODULE_DEPTH) {
        add_with_body(outline, head, TOKEN_MODULE, depth);
        return;
    }
    report_error(outline->skipped.report, span_location(head->name),
                 "modules are nested more than %d deep", MAX_MODULE_DEPTH);
    outline->skipped.hidden->is_unbounded = true;
}

static bool is_well_formed_module(const struct head *head)
{
    struct span rest = after_specifiers(span_next(span_next(head->rest)));
    struct span body;
    return span_kind(head->parameters) != '(' && take_block(&rest, &body) && !span_kind(rest);
}

static void add_module_data(struct outline *outline, const struct head *head)
{
    const struct span root = span_find(head->item, is_root);
    check_skipped(&outline->skipped, head->item, ROOTS_ANYWHERE);
    if (span_kind(span_find(head->item, is_persistable)))
        return;
    if (span_kind(root) ||
        (span_is_word(head->item, "var") && is_malformed_weak_map(span_next(head->rest)))) {
        note_save_data(&outline->skipped, span_kind(root) ? root : head->name);
        note_required(outline, head);
    }
    add_data(outline, head);
}

static bool is_native_word(struct span span)
{
    return span_is_word(span, "native") && span_kind(span_next(span)) == '>';
}

/* Adds a function if it has the form `Name<native>(parameters):type`, which a migration can call.
 */
static void add_native(struct outline *outline, const struct head *head)
{
    struct stream *const stream = &outline->stream;
    if (head->name.at != head->item.at || span_kind(head->rest) != ':' ||
        !span_kind(span_find(span_until(head->name, head->rest), is_native_word)))
        return;
    stream_add(stream, TOKEN_NATIVE, head->name);
    stream->items[stream->count - 1].comment =
        comment_of(outline->skipped.report->pool, head->first, head->item);
    stream_mark(stream, TOKEN_OPEN);
    for (struct span list = span_inside(head->parameters);
         span_kind(list = after_separators(list));) {
        const size_t first = list.at;
        const struct head parameter = read_head(take_item(&list, IN_TYPE), first);
        add_data(outline, &parameter);
    }
    stream_mark(stream, TOKEN_CLOSE);
    add_expression(stream, span_next(head->rest));
    stream_mark(stream, TOKEN_END);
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
    const int sign = span_kind(head->rest);
    if (!(is_named(head) && sign == ':' && span_kind(head->parameters) != '(') &&
        check_variable(&outline->skipped, head->item))
        return ITEM_CODE;
    if (keyword == TOKEN_MODULE && is_well_formed_module(head)) {
        const size_t last_data = outline->skipped.last_data;
        add_module(outline, head, depth);
        return outline->skipped.last_data > last_data ? ITEM_PERSISTABLE : ITEM_CODE;
    } else if (keyword && keyword != TOKEN_MODULE) {
        if (keyword != TOKEN_OTHER_TYPE &&
            span_kind(span_find(span_until(head->item, header_end(head)), is_persistable))) {
            note_save_data(&outline->skipped, head->name);
            add_with_body(outline, head, keyword, depth);
            return ITEM_PERSISTABLE;
        }
        add_other_type(outline, head);
    } else if (span_is_word(head->item, "using")) {
        check_skipped(&outline->skipped, head->item, ROOTS_NOWHERE);
        stream_add(&outline->stream, TOKEN_USING, head->item);
        stream_add_expression(&outline->stream, span_next(head->item));
        stream_mark(&outline->stream, TOKEN_END);
    } else if (is_function(head)) {
        check_skipped(&outline->skipped, head->item, ROOTS_IN_DEEPER_LINES);
        add_native(outline, head);
    } else if (is_named(head) && (sign == ':' || sign == TOKEN_DEFINE)) {
        add_module_data(outline, head);
        return ITEM_DATA;
    } else {
        check_skipped(&outline->skipped, head->item, ROOTS_NOWHERE);
        return ITEM_UNKNOWN;
    }
    return ITEM_CODE;
}

/* The last persistable type, until code comes after it. */
struct last_type {
    struct head head;
    int opening;      /* the kind of token that opens its body, or 0 if there is no such type */
    size_t next_item; /* the token where the item after the type starts */
};

/* A missing or unclosed body is an error already, so no item after it counts as stray. */
static struct last_type remember_type(const struct head *head, struct span rest_of_block)
{
    const struct span opening = header_end(head);
    const bool has_body =
        opens_block(opening) && !span_kind(span_find(span_until(head->item, opening), is_unclosed));
    return (struct last_type){*head, has_body ? span_kind(opening) : 0,
                              after_separators(rest_of_block).at};
}

/* Whether an item looks like it fell out of the type before it. An item that is no declaration may
 * be a damaged line of that type. */
static bool is_stray_member(const struct last_type *type, const struct head *head,
                            enum item_kind kind)
{
    const struct token *const type_start = span_token(type->head.item);
    const struct span start = {head->item.tokens, head->first, head->item.end};
    const bool is_next = start.at == type->next_item;
    const bool is_no_declaration =
        kind == ITEM_UNKNOWN || (span_kind(head->rest) == ':' && opens_block(head->rest));
    if ((is_next && is_no_declaration) || *span_text(start) == '}')
        return true;
    if (type->opening == '{' || !type_start->starts_line)
        return false;
    if (!span_token(start)->starts_line)
        return is_next && type->opening == ':';
    return span_token(start)->indent > type_start->indent;
}

static void add_declarations(struct outline *outline, struct span block, size_t depth)
{
    struct report *const report = outline->skipped.report;
    struct last_type type = {0};
    for (struct head head; take_head(outline, &block, IN_MODULE, &head);) {
        const size_t errors = report->count;
        const enum item_kind kind = add_declaration(outline, &head, depth);
        if (kind == ITEM_PERSISTABLE) {
            type = remember_type(&head, block);
        } else if (kind == ITEM_CODE || report->count > errors) {
            type.opening = 0;
        } else if (type.opening && is_stray_member(&type, &head, kind)) {
            report_error(report, span_location(head.item),
                         "this looks like part of %.*s, but is outside it",
                         (int)span_token(type.head.name)->size, span_text(type.head.name))
                ->help =
                (uint8_t)*span_text(head.item) >= 0x80
                    ? NOT_ASCII_HELP
                    : "put all members between the braces, or on deeper lines after a `:`, "
                      "indented alike with either tabs or spaces";
            type.opening = 0;
            if (outline->body_count > 0)
                outline->bodies[outline->body_count - 1].is_unlikely = true;
        }
    }
}

struct outline outline_file(struct pool *scratch, const struct source *source, uint32_t tab_width,
                            struct hidden_names *hidden, struct report *report)
{
    const struct tokens tokens = tokens_scan(scratch, source, tab_width);
    struct outline outline = {.stream.pool = scratch,
                              .skipped = {.report = report, .hidden = hidden}};
    stream_mark(&outline.stream, TOKEN_START_FILE);
    add_declarations(&outline, (struct span){&tokens, 0, tokens.count}, 0);
    check_unclosed(&outline.skipped, &tokens);
    return outline;
}
