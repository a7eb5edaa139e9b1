/* Prints the fast path: for each type, straight-line code that reads its payload and code that
 * writes it.
 *
 * The two mirror each other, so each code_ function here emits either. Neighbouring members of
 * fixed size form a run, with one check for room and constant offsets from the position `at`. */
#include "emit/codecs.h"

#include <savelore/internal/generated.h>

enum {
    WORD_BYTES = 8,
    MOST_FIELDS_INLINED = 12 /* A type with more calls the runtime for its strings and arrays. */
};

static const char codecs_guide[] =
    "---- Reading and writing payloads ----\n\n"
    "Each function starts at the position `at`, and returns the next position, or NULL to leave\n"
    "the value to the tables. Neighbours of fixed size share one check for room, and lie at\n"
    "constant offsets from `at`. A word is an int or float of 8 bytes. A logic and an option's\n"
    "flag are 0 or 1. A class's shape number is 0 unless it has fields from another build, and a\n"
    "union's is its tag. A plain type has only numbers and no padding, and is copied whole.";

/* The words that differ between reading and writing. */
struct direction {
    const char *verb;         /* in the names of generated functions */
    const char *runtime_verb; /* in the names of the runtime's */
    const char *stream;       /* the parameter that is the decoder or encoder */
    const char *argument;     /* the parameter that points to the value */
    const char *qualifier;    /* of the value */
};

static const struct direction reading = {"read", "get", "in", "to", ""};
static const struct direction writing = {"write", "put", "out", "from", "const "};

/* The state while one function is emitted. */
struct coder {
    struct printer *out;
    struct pool *pool;
    const struct c_type *type;
    const struct direction *way;
    bool reads;
    size_t offset;      /* how far past `at` the code so far has come */
    const char *holder; /* the variable that points to the class, struct or tuple */
};

/* Something in a C value that is to be read or written. */
struct member {
    const struct c_type *type;
    const char *lvalue;
    const char *name; /* if it is directly a member of `*value`; otherwise NULL */
};

/* Gives the payload size of a type that is read and written in line, or 0 if it takes a call. */
static size_t fixed_size(const struct c_type *type)
{
    const bool is_fixed = svl_kind_is(type->table->kind, SVL_CATEGORY_FIXED | SVL_CATEGORY_ENUM);
    return is_fixed || type->lowered->is_plain ? type->lowered->least_payload : 0;
}

/* A class, struct or union that arrays hold has its code in a loop, to spare each item a call. */
static bool has_loop(const struct c_type *type)
{
    return type->lowered->is_item && lowered_has_descriptor(type->lowered) &&
           !type->lowered->is_plain;
}

/* The runtime reads or writes an array whose item has a loop by calling that loop. So the array
 * needs no function of its own, which saves the C compiler time. */
static bool is_looped_array(const struct c_type *type)
{
    return type->table->kind == SVL_TYPE_ARRAY && has_loop(type->parts[0]);
}

/* The runtime also reads and writes an array of a plain type, in one copy. */
static bool is_plain_array(const struct c_type *type)
{
    return type->table->kind == SVL_TYPE_ARRAY && type->parts[0]->lowered->is_plain;
}

static bool has_codec(const struct c_type *type)
{
    const struct lowered_type *const lowered = type->lowered;
    if (!lowered->is_saved)
        return false;
    if (lowered->is_root || lowered->is_deep || lowered_has_descriptor(lowered))
        return true;
    return svl_is_composite(type->table->kind) && !lowered->is_plain && !is_looped_array(type) &&
           !is_plain_array(type);
}

PRINTF_LIKE(2, 3) static void fail_if(struct coder *coder, const char *format, ...)
{
    struct text *const condition = printer_scratch(coder->out);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(condition, format, arguments);
    va_end(arguments);
    wrapped_line(coder->out, "if (%s)", condition->data);
    line(coder->out, "    return NULL;");
}

static const char *position(const struct coder *coder)
{
    return coder->offset > 0 ? pool_format(coder->pool, "at + %zu", coder->offset) : "at";
}

static void advance_position(struct coder *coder)
{
    if (coder->offset > 0)
        line(coder->out, "at += %zu;", coder->offset);
    coder->offset = 0;
}

/* Checks for room for the run that starts with `members`, under a comment that adds up its size. If
 * `first_label` is given, the run starts with the type's own bytes, such as a count or a flag. */
static void start_run(struct coder *coder, const char *first_label, const struct member *members,
                      size_t count)
{
    struct text *const sum = printer_scratch(coder->out);
    size_t size = first_label ? svl_width_of(coder->type->table) : 0;
    if (size > 0)
        text_format(sum, " %zu for %s", size, first_label);
    for (size_t i = 0; i < count && fixed_size(members[i].type) > 0; i++) {
        text_format(sum, "%s %zu for %s", size > 0 ? "," : "", fixed_size(members[i].type),
                    members[i].name ? members[i].name : members[i].lvalue);
        size += fixed_size(members[i].type);
    }
    advance_position(coder);
    if (size == 0)
        return;
    wrapped_line(coder->out, "/* Bytes:%s */", sum->data);
    fail_if(coder,
            coder->reads ? "!svl_get_has(in, at, %zu)"
                         : "(at = svl_put_room(out, at, %zu)) == NULL",
            size);
}

static void code_enum(struct coder *coder, struct member member)
{
    const char *const c_name = member.type->c_name;
    const char *const test =
        member.type->table->flags & SVL_FLAG_OPEN ? "svl_open_enum_holds" : "svl_enum_holds";
    const char *const at = position(coder);
    if (coder->reads) {
        fail_if(coder, "!%s(svl_get_u32(%s), %s_count)", test, at, c_name);
        line(coder->out, "%s = (%s)svl_get_u32(%s);", member.lvalue, c_name, at);
    } else {
        fail_if(coder, "!%s((uint32_t)%s, %s_count)", test, member.lvalue, c_name);
        line(coder->out, "svl_put_u32(%s, (uint32_t)%s);", at, member.lvalue);
    }
}

/* The first two arguments of a copy between `address` and the payload. */
static const char *copy_ends(const struct coder *coder, const char *address)
{
    const char *const at = position(coder);
    return pool_format(coder->pool, "%s, %s", coder->reads ? address : at,
                       coder->reads ? at : address);
}

/* Copies `size` bytes of numbers that all have one width. */
static void code_numbers(struct coder *coder, const char *address, size_t size, size_t width,
                         const char *note)
{
    const size_t count = size / width;
    const char *const plural = count == 1 ? "" : "s";
    if (width == WORD_BYTES)
        line(coder->out, "svl_copy_words(%s, %zu); /* %zu word%s%s */", copy_ends(coder, address),
             count, count, plural, note);
    else
        line(coder->out, "svl_copy_numbers(%s, %zu, %zu); /* %zu number%s of %zu bits%s */",
             copy_ends(coder, address), count, width, count, plural, 8 * width, note);
}

static void code_plain(struct coder *coder, struct member member)
{
    const char *const address = pool_format(coder->pool, "&%s", member.lvalue);
    const size_t width = member.type->lowered->number_width;
    if (width > 0)
        code_numbers(coder, address, fixed_size(member.type), width, "");
    else
        wrapped_line(coder->out, "svl_copy_plain(%s, sizeof(%s), &svlg_type_%s);",
                     copy_ends(coder, address), member.type->c_name, member.type->id);
}

static void code_fixed(struct coder *coder, struct member member)
{
    struct printer *const out = coder->out;
    const size_t offset = coder->offset;
    switch (svl_kind_of(member.type->table)) {
    case SVL_TYPE_ENUM:
        code_enum(coder, member);
        break;
    case SVL_TYPE_LOGIC:
        if (coder->reads) {
            fail_if(coder, "at[%zu] > 1", offset);
            line(out, "%s = at[%zu] != 0;", member.lvalue, offset);
        } else {
            line(out, "at[%zu] = svl_logic_byte(&%s);", offset, member.lvalue);
        }
        break;
    case SVL_TYPE_CHAR:
    case SVL_TYPE_UINT8:
        if (coder->reads)
            line(out, "%s = at[%zu];", member.lvalue, offset);
        else
            line(out, "at[%zu] = %s;", offset, member.lvalue);
        break;
    case SVL_TYPE_CHAR32:
    case SVL_TYPE_UINT32:
        if (coder->reads)
            line(out, "%s = svl_get_u32(%s);", member.lvalue, position(coder));
        else
            line(out, "svl_put_u32(%s, %s);", position(coder), member.lvalue);
        break;
    case SVL_TYPE_INT:
    case SVL_TYPE_FLOAT:
    case SVL_TYPE_INT8:
    case SVL_TYPE_INT16:
    case SVL_TYPE_INT32:
    case SVL_TYPE_UINT16:
    case SVL_TYPE_UINT64:
    case SVL_TYPE_FLOAT32:
    case SVL_TYPE_TUPLE:
    case SVL_TYPE_STRUCT:
        code_plain(coder, member);
        break;
    case SVL_TYPE_STRING:
    case SVL_TYPE_BYTES:
    case SVL_TYPE_UNION:
    case SVL_TYPE_OPTION:
    case SVL_TYPE_ARRAY:
    case SVL_TYPE_MAP:
    case SVL_TYPE_CLASS:
        break; /* These never have a fixed size. */
    }
    coder->offset += fixed_size(member.type);
}

static void code_looped_array(struct coder *coder, struct member member)
{
    const struct direction *const way = coder->way;
    fail_if(coder,
            "(at = svl_%s_objects(%s, %s, &%s, &svlg_type_%s, svlg_least_%s, svlg_%ss_%s)) == NULL",
            way->runtime_verb, way->stream, position(coder), member.lvalue, member.type->id,
            member.type->id, way->verb, member.type->parts[0]->id);
}

static void code_call(struct coder *coder, struct member member)
{
    const struct direction *const way = coder->way;
    /* Inlining is slow to compile, so it is kept for small items of arrays and maps. */
    const bool inlines =
        coder->type->lowered->is_repeated && coder->type->table->count <= MOST_FIELDS_INLINED;
    if (svl_is_string(member.type->table->kind))
        fail_if(coder, "(at = svl_%s_string%s(%s, %s, &%s)) == NULL", way->runtime_verb,
                inlines ? "_inline" : "", way->stream, position(coder), member.lvalue);
    else if (is_plain_array(member.type))
        fail_if(coder, "(at = svl_%s_plain%s(%s, %s, &%s, &svlg_type_%s)) == NULL",
                way->runtime_verb, inlines ? "_inline" : "", way->stream, position(coder),
                member.lvalue, member.type->id);
    else if (!has_codec(member.type))
        code_looped_array(coder, member);
    else
        fail_if(coder, "(at = svlg_%s_%s(%s, %s, &%s)) == NULL", way->verb, member.type->id,
                way->stream, position(coder), member.lvalue);
    coder->offset = 0;
}

/* The width of a member's numbers if it is plain and directly in `*value`, and else 0. */
static size_t shared_width(struct member member)
{
    return member.name && member.type->lowered->is_plain ? member.type->lowered->number_width : 0;
}

/* Counts the members, from the first on, that have numbers of one width and so no gap between. */
static size_t count_adjacent_numbers(const struct member *members, size_t count)
{
    const size_t width = shared_width(members[0]);
    size_t found = 0;
    while (width > 0 && found < count && shared_width(members[found]) == width)
        found++;
    return found;
}

/* One copy spans the members, so its pointer has to come from the whole value and not the first. */
static void code_adjacent_numbers(struct coder *coder, const struct member *members, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += fixed_size(members[i].type);
    code_numbers(coder,
                 pool_format(coder->pool, "(%schar *)%s + offsetof(%s, %s)", coder->way->qualifier,
                             coder->holder, coder->type->c_name, members[0].name),
                 size, members[0].type->lowered->number_width,
                 pool_format(coder->pool, ": %s to %s", members[0].name, members[count - 1].name));
    coder->offset += size;
}

/* The caller has already started the first run. */
static void code_members(struct coder *coder, const struct member *members, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const size_t adjacent = count_adjacent_numbers(members + i, count - i);
        if (adjacent > 1) {
            code_adjacent_numbers(coder, members + i, adjacent);
            i += adjacent - 1;
        } else if (fixed_size(members[i].type) > 0) {
            code_fixed(coder, members[i]);
        } else {
            code_call(coder, members[i]);
            start_run(coder, NULL, members + i + 1, count - i - 1);
        }
    }
    advance_position(coder);
}

static void code_from_new_run(struct coder *coder, const struct member *members, size_t count)
{
    start_run(coder, NULL, members, count);
    code_members(coder, members, count);
}

static bool has_legacy_fields(const struct c_type *type)
{
    for (size_t i = 0; i < type->table->count; i++)
        if (type->table->fields[i].flags & SVL_FIELD_LEGACY)
            return true;
    return false;
}

/* The members are then written from a copy of the instance. */
static void start_legacy(struct coder *coder)
{
    const struct c_type *const type = coder->type;
    coder->holder = "whole";
    comment(coder->out, "`whole` is the instance with its legacy fields worked out.");
    line(coder->out, "svl_instance_room room;");
    wrapped_line(
        coder->out,
        "const %s *const whole = (const %s *)svl_put_legacy(out, &svlg_type_%s, value, &room);",
        type->c_name, type->c_name, type->id);
    fail_if(coder, "!whole");
}

/* Codes a class, struct or tuple. */
static void code_struct(struct coder *coder)
{
    struct printer *const out = coder->out;
    const struct c_type *const type = coder->type;
    const size_t count = type->table->count;
    const bool is_class = type->table->kind == SVL_TYPE_CLASS;
    struct member *const members = pool_allocate(coder->pool, count, sizeof *members);
    if (!coder->reads && has_legacy_fields(type))
        start_legacy(coder);
    for (size_t i = 0; i < count; i++)
        members[i] = (struct member){
            type->parts[i], pool_format(coder->pool, "%s->%s", coder->holder, type->members[i]),
            type->members[i]};
    start_run(coder, is_class ? "the shape number" : "the 0 of an empty value", members, count);
    coder->offset = svl_width_of(type->table);
    if (coder->offset > 0 && coder->reads) {
        fail_if(coder, "at[0] != 0");
        line(out, is_class ? "value->unknown_ = NULL;" : "value->unused_ = 0;");
    } else if (coder->offset > 0) {
        line(out, "at[0] = 0;");
        if (is_class)
            fail_if(coder,
                    "value->unknown_ && !svl_put_shape(out, at, &svlg_type_%s, value->unknown_)",
                    type->id);
        else
            line(out, "(void)value;");
    }
    code_members(coder, members, count);
    if (is_class && !coder->reads)
        fail_if(coder,
                "value->unknown_ && (at = svl_put_unknown(out, at, value->unknown_)) == NULL");
    for (size_t i = 0; coder->reads && i < count; i++)
        if (type->table->fields[i].flags & SVL_FIELD_MIRRORED)
            line(out, "memset(&%s, 0, sizeof %s); /* is only for older builds */",
                 members[i].lvalue, members[i].lvalue);
}

/* Allocates what a boxed option or variant points to, or on writing, adds its memory cost. */
static void code_box(struct coder *coder, const char *pointer, const struct c_type *held)
{
    if (coder->reads)
        fail_if(coder,
                "(%s = (%s *)svl_get_items(in, at, 1 /* item */, 1 /* byte or more */, "
                "sizeof *%s, svlg_cost_%s)) == NULL",
                pointer, held->c_name, pointer, coder->type->id);
    else
        line(coder->out, "out->weight += svlg_cost_%s;", coder->type->id);
}

static void code_option(struct coder *coder)
{
    struct printer *const out = coder->out;
    const struct c_type *const type = coder->type;
    const bool is_boxed = type->table->flags & SVL_FLAG_BOXED;
    const struct member item = {type->parts[0], is_boxed ? "**value" : "value->value", NULL};
    if (!is_boxed && item.type->lowered->is_plain && fixed_size(item.type) <= SVL_BLOCK_BYTES) {
        fail_if(coder,
                "(at = svl_%s_small_option(%s, at, &value->has, &value->value, "
                "sizeof value->value, &svlg_type_%s)) == NULL",
                coder->way->runtime_verb, coder->way->stream, item.type->id);
        return;
    }
    start_run(coder, "the flag", NULL, 0);
    if (coder->reads) {
        fail_if(coder, "at[0] > 1");
        line(out, "memset(value, 0, sizeof *value);");
    } else {
        line(out, is_boxed ? "at[0] = *value != NULL;" : "at[0] = svl_logic_byte(&value->has);");
    }
    open_block(out, "if (*at++ != 0) {");
    if (is_boxed)
        code_box(coder, "*value", item.type);
    else if (coder->reads)
        line(out, "value->has = true;");
    code_from_new_run(coder, &item, 1);
    close_block(out, "}");
}

static void code_variant(struct coder *coder, size_t index)
{
    const struct c_type *const type = coder->type;
    const char *const name = pool_format(coder->pool, "value->as.%s", type->members[index]);
    struct member payload = {type->parts[index], name, NULL};
    open_block(coder->out, "case %s:", type->tags[index]);
    if (coder->reads)
        line(coder->out, "value->tag = %s;", type->tags[index]);
    if (lowered_is_boxed(type->lowered, index)) {
        if (!coder->reads)
            fail_if(coder, "!%s", name);
        code_box(coder, name, payload.type);
        payload.lvalue = pool_format(coder->pool, "*%s", name);
    }
    code_from_new_run(coder, &payload, 1);
    line(coder->out, "break;");
    coder->out->indent--;
}

/* A record that holds an unknown variant is not in this build's layout, so only writing meets one.
 */
static void code_union(struct coder *coder)
{
    struct printer *const out = coder->out;
    const struct c_type *const type = coder->type;
    start_run(coder, "the tag", NULL, 0);
    if (!coder->reads)
        line(out, "*at++ = (uint8_t)value->tag;");
    line(out, coder->reads ? "switch (*at++) {" : "switch ((uint32_t)value->tag) {");
    for (size_t i = 0; i < type->table->count; i++)
        code_variant(coder, i);
    if (!coder->reads && type->definition->is_open) {
        open_block(out, "case %s_unknown:", type->c_name);
        fail_if(
            coder,
            "!value->as.unknown_ || !svl_put_shape(out, at - 1, &svlg_type_%s, value->as.unknown_)",
            type->id);
        fail_if(coder, "(at = svl_put_unknown(out, at, value->as.unknown_)) == NULL");
        line(out, "break;");
        out->indent--;
    }
    line(out, "default:");
    line(out, "    return NULL;");
    line(out, "}");
}

/* Codes a list's count, declares `items` and `count`, and leaves `at` on the first item. */
static void code_count(struct coder *coder)
{
    struct printer *const out = coder->out;
    const struct c_type *const type = coder->type;
    if (!coder->reads) {
        line(out, "const %s *const items = value->items;", type->item_name);
        line(out, "const size_t count = value->count;");
        fail_if(coder, "(at = svl_put_count(out, at, count, svlg_least_%s, svlg_cost_%s)) == NULL",
                type->id, type->id);
        return;
    }
    start_run(coder, "the count", NULL, 0);
    line(out, "const uint32_t count = svl_get_u32(at);");
    line(out, "%s *items = NULL;", type->item_name);
    coder->offset = svl_width_of(type->table);
    advance_position(coder);
    fail_if(coder,
            "count > 0 && (items = (%s *)svl_get_items(in, at, count, svlg_least_%s, "
            "sizeof *items, svlg_cost_%s)) == NULL",
            type->item_name, type->id, type->id);
    line(out, "value->items = items;");
    line(out, "value->count = count;");
    line(out, "value->capacity_ = 0;");
}

static void code_loop(struct coder *coder, const struct member *members, size_t count)
{
    open_block(coder->out, "for (size_t i = 0; i < count; i++) {");
    code_from_new_run(coder, members, count);
    close_block(coder->out, "}");
}

static void code_array(struct coder *coder)
{
    const struct member item = {coder->type->parts[0], "items[i]", NULL};
    code_count(coder);
    code_loop(coder, &item, 1);
}

static void code_map(struct coder *coder)
{
    const struct member entry[] = {{coder->type->parts[0], "items[i].key", NULL},
                                   {coder->type->parts[1], "items[i].value", NULL}};
    code_count(coder);
    code_loop(coder, entry, COUNT_OF(entry));
    fail_if(coder,
            coder->reads ? "!svl_get_index(in, &svlg_type_%s, value)"
                         : "(at = svl_put_unique(out, at, &svlg_type_%s, value)) == NULL",
            coder->type->id);
}

static void code_value(struct coder *coder)
{
    const struct c_type *const type = coder->type;
    const svl_type_kind kind = svl_kind_of(type->table);
    const struct member whole = {type, "*value", NULL};
    if (type->lowered->is_deep)
        fail_if(coder, "!svl_%s_deeper(%s)", coder->way->runtime_verb, coder->way->stream);
    if (!svl_is_composite(kind) || type->lowered->is_plain)
        code_from_new_run(coder, &whole, 1);
    else if (kind == SVL_TYPE_OPTION)
        code_option(coder);
    else if (kind == SVL_TYPE_UNION)
        code_union(coder);
    else if (is_looped_array(type))
        code_looped_array(coder, whole);
    else if (is_plain_array(type))
        code_call(coder, whole);
    else if (kind == SVL_TYPE_ARRAY)
        code_array(coder);
    else if (kind == SVL_TYPE_MAP)
        code_map(coder);
    else
        code_struct(coder);
    if (type->lowered->is_deep)
        line(coder->out, "%s->depth--;", coder->way->stream);
}

static void emit_signature(const struct coder *coder, bool of_loop, const char *end)
{
    wrapped_line(coder->out,
                 coder->reads ? "static const uint8_t *svlg_read%s_%s(svl_decoder *in, const "
                                "uint8_t *at, void *to%s)%s"
                              : "static uint8_t *svlg_write%s_%s(svl_encoder *out, uint8_t *at, "
                                "const void *from%s)%s",
                 of_loop ? "s" : "", coder->type->id, of_loop ? ", size_t count" : "", end);
}

static void start_function(const struct coder *coder, bool of_loop)
{
    blank_line(coder->out);
    format_comment(coder->out, "%s %s %s", coder->reads ? "Reads" : "Writes",
                   of_loop ? "`count` values of" : "one", coder->type->shown);
    emit_signature(coder, of_loop, "");
    open_block(coder->out, "{");
}

static void define_codec(struct coder *coder)
{
    struct printer *const out = coder->out;
    const struct c_type *const type = coder->type;
    const struct direction *const way = coder->way;
    const bool loops = has_loop(type);
    start_function(coder, loops);
    line(out, "%s%s *value = (%s%s *)%s;", way->qualifier, type->c_name, way->qualifier,
         type->c_name, way->argument);
    if (loops) {
        open_block(out, "for (; count > 0; count--, value++) {");
        line(out, "svl_prefetch(value, sizeof *value);");
    }
    code_value(coder);
    if (loops)
        close_block(out, "}");
    line(out, "return at;");
    close_block(out, "}");
    if (loops) {
        start_function(coder, false);
        line(out, "return svlg_%ss_%s(%s, at, %s, 1);", way->verb, type->id, way->stream,
             way->argument);
        close_block(out, "}");
    }
}

static void declare_codec(struct coder *coder)
{
    emit_signature(coder, false, ";");
    if (has_loop(coder->type))
        emit_signature(coder, true, ";");
}

static void for_each_codec(struct printer *out, const struct program *program,
                           void (*emit)(struct coder *))
{
    for (size_t i = 0; i < program->lowered->type_count; i++) {
        if (!has_codec(&program->types[i]))
            continue;
        emit(&(struct coder){out, out->text.pool, &program->types[i], &reading, true, 0, "value"});
        emit(&(struct coder){out, out->text.pool, &program->types[i], &writing, false, 0, "value"});
    }
}

void emit_codecs(struct printer *out, const struct program *program)
{
    blank_line(out);
    comment(out, codecs_guide);
    for_each_codec(out, program, declare_codec);
    for_each_codec(out, program, define_codec);
}
