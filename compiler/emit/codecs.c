/* The fast path: for each type, straight-line code that reads its payload and code that writes it.
 *
 * The two mirror each other, so one walk emits either. Members of fixed size form runs that share
 * one check for room, and are reached at constant offsets from the position `at`. */
#include <inttypes.h>

#include "emit/parts.h"

enum {
    MOST_FIELDS_INLINED = 12
};

struct coder {
    struct printer *out;
    struct pool *pool;
    const char *prefix;
    const struct lowered_type *node; /* whose function this is */
    bool reads;
    size_t offset; /* how far past `at` the code so far has come */
};

/* A place in a C value. */
struct member {
    const struct lowered_type *node;
    const char *place;
    const char *name; /* of a member of `*value`; else NULL */
};

/* The payload size of a type that is coded in line, or 0 for one that takes a call. */
static size_t fixed_size(const struct lowered_type *node)
{
    const uint8_t kind = node->table.kind;
    return node->is_words || (kind < SVL_TYPE_OPTION && kind != SVL_TYPE_STRING) ? node->least : 0;
}

/* A class or struct that arrays hold has its code in a loop, to spare each item a call. */
static bool has_loop(const struct lowered_type *node)
{
    return node->is_item && node_is_object(node) && !node->is_words;
}

/* The runtime codes an array of those around the loop, which spares the C compiler a function. */
static bool is_looped_array(const struct lowered_type *node)
{
    return node->table.kind == SVL_TYPE_ARRAY && has_loop(node_part(node, 0));
}

static bool has_codec(const struct lowered_type *node)
{
    if (node->is_root || node->is_deep || node_is_object(node))
        return true;
    return node->table.kind >= SVL_TYPE_OPTION && !node->is_words && !is_looped_array(node);
}

static const char *verb(const struct coder *coder)
{
    return coder->reads ? "read" : "write";
}

static const char *stream(const struct coder *coder)
{
    return coder->reads ? "in" : "out";
}

PRINTF_LIKE(2, 3) static void fail_if(struct coder *coder, const char *format, ...)
{
    struct text *const condition = writer_scratch(coder->out);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(condition, format, arguments);
    va_end(arguments);
    line(coder->out, "if (%s)", condition->data);
    line(coder->out, "    return NULL;");
}

static const char *position(const struct coder *coder)
{
    return coder->offset > 0 ? pool_format(coder->pool, "at + %zu", coder->offset) : "at";
}

static void catch_up(struct coder *coder)
{
    if (coder->offset > 0)
        line(coder->out, "at += %zu;", coder->offset);
    coder->offset = 0;
}

/* Checks for room for `leading` bytes and the run of members after them. */
static void start_run(struct coder *coder, size_t leading, const struct member *members,
                      size_t count)
{
    size_t size = leading;
    for (size_t i = 0; i < count && fixed_size(members[i].node) > 0; i++)
        size += fixed_size(members[i].node);
    catch_up(coder);
    if (size > 0 && coder->reads)
        fail_if(coder, "!svl_get_has(in, at, %zu)", size);
    else if (size > 0)
        fail_if(coder, "(at = svl_put_room(out, at, %zu)) == NULL", size);
}

static void code_enum(struct coder *coder, struct member member)
{
    const struct lowered_type *const node = member.node;
    const char *const test =
        node->table.flags & SVL_FLAG_OPEN ? "svl_open_enum_holds" : "svl_enum_holds";
    const char *const at = position(coder);
    if (coder->reads) {
        fail_if(coder, "!%s(svl_get_u32(%s), %s_count)", test, at, node->c_name);
        line(coder->out, "%s = (%s)svl_get_u32(%s);", member.place, node->c_name, at);
    } else {
        fail_if(coder, "!%s((uint32_t)%s, %s_count)", test, member.place, node->c_name);
        line(coder->out, "svl_put_u32(%s, (uint32_t)%s);", at, member.place);
    }
}

static void code_fixed(struct coder *coder, struct member member)
{
    struct printer *const out = coder->out;
    const uint8_t kind = member.node->table.kind;
    const size_t offset = coder->offset;
    const size_t size = fixed_size(member.node);
    if (kind == SVL_TYPE_ENUM) {
        code_enum(coder, member);
    } else if (kind == SVL_TYPE_LOGIC && coder->reads) {
        fail_if(coder, "at[%zu] > 1", offset);
        line(out, "%s = at[%zu] != 0;", member.place, offset);
    } else if (kind == SVL_TYPE_LOGIC) {
        line(out, "at[%zu] = svl_logic_byte(&%s);", offset, member.place);
    } else if (kind == SVL_TYPE_CHAR && coder->reads) {
        line(out, "%s = at[%zu];", member.place, offset);
    } else if (kind == SVL_TYPE_CHAR) {
        line(out, "at[%zu] = %s;", offset, member.place);
    } else if (kind == SVL_TYPE_CHAR32 && coder->reads) {
        line(out, "%s = svl_get_u32(%s);", member.place, position(coder));
    } else if (kind == SVL_TYPE_CHAR32) {
        line(out, "svl_put_u32(%s, %s);", position(coder), member.place);
    } else if (coder->reads) {
        line(out, "svl_copy_words(&%s, %s, %zu);", member.place, position(coder), size / 8);
    } else {
        line(out, "svl_copy_words(%s, &%s, %zu);", position(coder), member.place, size / 8);
    }
    coder->offset += size;
}

static void code_looped_array(struct coder *coder, struct member member)
{
    const struct lowered_type *const item = node_part(member.node, 0);
    fail_if(coder,
            "(at = svl_%s_objects(%s, %s, &%s, &svlg_type_%s_%s, %" PRIu32
            ", svlg_%ss_%s_%s)) == NULL",
            coder->reads ? "get" : "put", stream(coder), position(coder), member.place,
            coder->prefix, member.node->stem, item->least, verb(coder), coder->prefix, item->stem);
}

/* Inlining a string is slow to compile, so it is kept for the small items of arrays and maps. */
static bool inlines_strings(const struct lowered_type *node)
{
    return node->is_repeated && node->table.count <= MOST_FIELDS_INLINED;
}

static void code_call(struct coder *coder, struct member member)
{
    if (member.node->table.kind == SVL_TYPE_STRING)
        fail_if(coder, "(at = svl_%s_string%s(%s, %s, &%s)) == NULL", coder->reads ? "get" : "put",
                inlines_strings(coder->node) ? "_inline" : "", stream(coder), position(coder),
                member.place);
    else if (!has_codec(member.node))
        code_looped_array(coder, member);
    else
        fail_if(coder, "(at = svlg_%s_%s_%s(%s, %s, &%s)) == NULL", verb(coder), coder->prefix,
                member.node->stem, stream(coder), position(coder), member.place);
    coder->offset = 0;
}

/* How many of the members, from the first on, are words that lie side by side in `*value`. */
static size_t count_words(const struct member *members, size_t count)
{
    size_t found = 0;
    while (found < count && members[found].name && members[found].node->is_words)
        found++;
    return found;
}

/* Copies them at once, through a pointer to the whole value, which may reach them all. */
static void code_words(struct coder *coder, const struct member *members, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += members[i].node->least;
    const char *const place =
        pool_format(coder->pool, "(%schar *)value + offsetof(%s, %s)", coder->reads ? "" : "const ",
                    coder->node->c_name, members[0].name);
    const char *const at = position(coder);
    line(coder->out, "svl_copy_words(%s, %s, %zu); /* to %s */", coder->reads ? place : at,
         coder->reads ? at : place, size / 8, members[count - 1].name);
    coder->offset += size;
}

/* The first run has been started. */
static void code_members(struct coder *coder, const struct member *members, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const size_t words = count_words(members + i, count - i);
        if (words > 1) {
            code_words(coder, members + i, words);
            i += words - 1;
        } else if (fixed_size(members[i].node) > 0) {
            code_fixed(coder, members[i]);
        } else {
            code_call(coder, members[i]);
            start_run(coder, 0, members + i + 1, count - i - 1);
        }
    }
    catch_up(coder);
}

static void code_alone(struct coder *coder, const struct member *members, size_t count)
{
    start_run(coder, 0, members, count);
    code_members(coder, members, count);
}

static void code_object(struct coder *coder)
{
    struct printer *const out = coder->out;
    const struct lowered_type *const node = coder->node;
    const size_t count = node->table.count;
    const bool is_class = node->table.kind == SVL_TYPE_CLASS;
    const bool has_shape = is_class || count == 0;
    struct member *const members = pool_allocate(coder->pool, count, sizeof *members);
    for (size_t i = 0; i < count; i++)
        members[i] = (struct member){node_part(node, i),
                                     pool_format(coder->pool, "value->%s", node->members[i]),
                                     node->members[i]};
    start_run(coder, has_shape, members, count);
    if (has_shape && coder->reads) {
        fail_if(coder, "at[0] != 0");
        line(out, is_class ? "value->unknown_ = NULL;" : "value->unused_ = 0;");
    } else if (has_shape) {
        line(out, "at[0] = 0;");
        if (is_class)
            fail_if(coder,
                    "value->unknown_ && !svl_put_shape(out, at, &svlg_type_%s_%s, value->unknown_)",
                    coder->prefix, node->stem);
        else
            line(out, "(void)value;");
    }
    coder->offset = has_shape;
    code_members(coder, members, count);
    if (is_class && !coder->reads)
        fail_if(coder,
                "value->unknown_ && (at = svl_put_unknown(out, at, value->unknown_)) == NULL");
}

static void code_option(struct coder *coder)
{
    struct printer *const out = coder->out;
    const struct lowered_type *const item = node_part(coder->node, 0);
    const bool is_boxed = coder->node->table.flags & SVL_FLAG_BOXED;
    const uint32_t weight = coder->node->table.item_weight;
    const struct member member = {item, is_boxed ? "(**value)" : "value->value", NULL};
    start_run(coder, 1, NULL, 0);
    if (coder->reads) {
        fail_if(coder, "at[0] > 1");
        line(out, "memset(value, 0, sizeof *value);");
        open_block(out, "if (*at++ != 0) {");
        if (is_boxed)
            fail_if(coder,
                    "(*value = (%s *)svl_get_items(in, at, 1, 1, sizeof **value, %" PRIu32
                    ")) == NULL",
                    item->c_name, weight);
        else
            line(out, "value->has = true;");
    } else {
        line(out, is_boxed ? "at[0] = *value != NULL;" : "at[0] = svl_logic_byte(&value->has);");
        open_block(out, "if (*at++ != 0) {");
        if (is_boxed)
            line(out, "out->weight += %" PRIu32 ";", weight);
    }
    code_alone(coder, &member, 1);
    close_block(out, "}");
}

/* Leaves `items` and `count` declared, and `at` on the first item. */
static void start_list(struct coder *coder, const char *item_type, size_t least)
{
    struct printer *const out = coder->out;
    const uint32_t weight = coder->node->table.item_weight;
    if (!coder->reads) {
        line(out, "const %s *const items = value->items;", item_type);
        line(out, "const size_t count = value->count;");
        fail_if(coder, "(at = svl_put_count(out, at, count, %zu, %" PRIu32 ")) == NULL", least,
                weight);
        return;
    }
    start_run(coder, 4, NULL, 0);
    line(out, "const uint32_t count = svl_get_u32(at);");
    line(out, "%s *items = NULL;", item_type);
    line(out, "at += 4;");
    fail_if(coder,
            "count > 0 && (items = (%s *)svl_get_items(in, at, count, %zu, sizeof *items, %" PRIu32
            ")) == NULL",
            item_type, least, weight);
    line(out, "value->items = items;");
    line(out, "value->count = count;");
    line(out, "value->capacity_ = 0;");
}

static void code_loop(struct coder *coder, const struct member *members, size_t count)
{
    open_block(coder->out, "for (size_t i = 0; i < count; i++) {");
    code_alone(coder, members, count);
    close_block(coder->out, "}");
}

static void code_array(struct coder *coder)
{
    const struct member item = {node_part(coder->node, 0), "items[i]", NULL};
    const size_t size = item.node->least;
    start_list(coder, item.node->c_name, size);
    if (item.node->is_words) {
        line(coder->out, "if (count > 0)");
        line(coder->out, "    svl_copy_words(%s, (size_t)count * %zu);",
             coder->reads ? "items, at" : "at, items", size / 8);
        line(coder->out, "at += (size_t)count * %zu;", size);
    } else {
        code_loop(coder, &item, 1);
    }
}

static void code_map(struct coder *coder)
{
    const struct lowered_type *const node = coder->node;
    const struct member entry[] = {{node_part(node, 0), "items[i].key", NULL},
                                   {node_part(node, 1), "items[i].value", NULL}};
    start_list(coder, pool_format(coder->pool, "%s_entry", node->c_name),
               (size_t)entry[0].node->least + entry[1].node->least);
    code_loop(coder, entry, 2);
    if (coder->reads)
        fail_if(coder, "!svl_get_index(in, &svlg_type_%s_%s, value)", coder->prefix, node->stem);
    else
        fail_if(coder, "(at = svl_put_unique(out, at, &svlg_type_%s_%s, value)) == NULL",
                coder->prefix, node->stem);
}

static void write_signature(const struct coder *coder, bool of_loop, const char *end)
{
    line(coder->out,
         coder->reads ? "static const uint8_t *svlg_read%s_%s_%s(svl_decoder *in, const uint8_t "
                        "*at, void *to%s)%s"
                      : "static uint8_t *svlg_write%s_%s_%s(svl_encoder *out, uint8_t *at, const "
                        "void *from%s)%s",
         of_loop ? "s" : "", coder->prefix, coder->node->stem, of_loop ? ", size_t count" : "",
         end);
}

static const char *argument(const struct coder *coder)
{
    return coder->reads ? "to" : "from";
}

static void start_function(const struct coder *coder, bool of_loop)
{
    blank_line(coder->out);
    write_signature(coder, of_loop, "");
    open_block(coder->out, "{");
}

static void code_value(struct coder *coder)
{
    const struct lowered_type *const node = coder->node;
    const struct member whole = {node, "(*value)", NULL};
    if (node->is_deep)
        fail_if(coder, coder->reads ? "!svl_get_deeper(in)" : "!svl_put_deeper(out)");
    if (node->table.kind < SVL_TYPE_OPTION || node->is_words)
        code_alone(coder, &whole, 1);
    else if (node->table.kind == SVL_TYPE_OPTION)
        code_option(coder);
    else if (is_looped_array(node))
        code_looped_array(coder, whole);
    else if (node->table.kind == SVL_TYPE_ARRAY)
        code_array(coder);
    else if (node->table.kind == SVL_TYPE_MAP)
        code_map(coder);
    else
        code_object(coder);
    if (node->is_deep)
        line(coder->out, "%s->depth--;", stream(coder));
}

static void write_codec(struct coder *coder)
{
    struct printer *const out = coder->out;
    const struct lowered_type *const node = coder->node;
    const char *const qualifier = coder->reads ? "" : "const ";
    const bool loops = has_loop(node);
    start_function(coder, loops);
    line(out, "%s%s *value = (%s%s *)%s;", qualifier, node->c_name, qualifier, node->c_name,
         argument(coder));
    if (loops)
        open_block(out, "for (; count > 0; count--, value++) {");
    code_value(coder);
    if (loops)
        close_block(out, "}");
    line(out, "return at;");
    close_block(out, "}");
    if (loops) {
        start_function(coder, false);
        line(out, "return svlg_%ss_%s_%s(%s, at, %s, 1);", verb(coder), coder->prefix, node->stem,
             stream(coder), argument(coder));
        close_block(out, "}");
    }
}

static void declare_codec(const struct coder *coder)
{
    write_signature(coder, false, ";");
    if (has_loop(coder->node))
        write_signature(coder, true, ";");
}

void write_codecs(struct printer *out, const struct program *program)
{
    const struct lowered *const lowered = program->lowered;
    blank_line(out);
    for (int defines = 0; defines <= 1; defines++) {
        for (size_t i = 0; i < lowered->node_count * 2; i++) {
            struct coder coder = {
                out, out->text.pool, program->prefix, lowered->nodes[i / 2], i % 2 == 0, 0};
            if (has_codec(coder.node) && defines)
                write_codec(&coder);
            else if (has_codec(coder.node))
                declare_codec(&coder);
        }
    }
}
