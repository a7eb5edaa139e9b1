/* Writes the C that fills and checks one release's values. */
#include <inttypes.h>

#include "history.h"

struct visitor {
    FILE *out;
    const struct history *history;
    int release;
};

/* The generated name of a type, after its prefix. */
static void write_stem(const struct visitor *visitor, const struct shape *shape)
{
    if (shape->form == FORM_TUPLE)
        fprintf(visitor->out, "tuple%zu", shape->part_count);
    else if (shape->form == FORM_NAMED)
        fputs(type_name(visitor->history, shape->named, visitor->release), visitor->out);
    else
        fputs(form_name(shape->form), visitor->out);
    for (size_t i = 0; i < shape->part_count; i++) {
        fputs(i == 0 ? "_of_" : shape->form == FORM_MAP ? "_to_" : "_", visitor->out);
        write_stem(visitor, shape->parts[i]);
    }
}

static void write_name(const struct visitor *visitor, const char *before, const struct shape *shape,
                       const char *after)
{
    fprintf(visitor->out, "%sr%d_", before, visitor->release);
    write_stem(visitor, shape);
    fputs(after, visitor->out);
}

static bool holds_object(const struct history *history, const struct shape *shape)
{
    for (size_t i = 0; i < shape->part_count; i++)
        if (holds_object(history, shape->parts[i]))
            return true;
    return shape->form == FORM_NAMED && !is_enum(&history->types[shape->named]);
}

/* Whether a value of the shape has the union in place, and not behind a container. `seen` has a bit
 * for each type that was searched already. */
static bool holds_in_place(const struct visitor *visitor, const struct shape *shape, int sought,
                           unsigned *seen)
{
    for (size_t i = 0; shape->form == FORM_TUPLE && i < shape->part_count; i++)
        if (holds_in_place(visitor, shape->parts[i], sought, seen))
            return true;
    if (shape->form != FORM_NAMED || *seen >> shape->named & 1)
        return false;
    *seen |= 1U << shape->named;
    const struct named *const type = &visitor->history->types[shape->named];
    for (size_t i = 0; !is_enum(type) && i < type->count; i++)
        if (member_is_in(&type->members[i], visitor->release) &&
            holds_in_place(visitor, type->members[i].shape, sought, seen))
            return true;
    return shape->named == sought;
}

static bool is_passed_by_pointer(const struct history *history, const struct shape *shape)
{
    return shape->form > FORM_NAMED || holds_object(history, shape);
}

static void write_call(const struct visitor *visitor, const struct shape *shape, const char *place,
                       const char *key)
{
    FILE *const out = visitor->out;
    const enum form form = shape->form;
    if (form == FORM_VOID)
        fputs("{}\n", out);
    else if (form == FORM_FLOAT || form == FORM_FLOAT32)
        fprintf(out, "visit_%s(&%s, %s);\n", form_name(form), place, key);
    else if (form == FORM_STRING || form == FORM_BYTES)
        fprintf(out, "visit_string(&%s, %s);\n", place, key);
    else if (form == FORM_DIGIT || form == FORM_SHARE)
        fprintf(out, "VISIT(%s, draw_%s(%s));\n", place, form == FORM_DIGIT ? "digit" : "share",
                key);
    else if (integer_width(form) > 0)
        fprintf(out, "VISIT(%s, (%s_t)draw_bits(%s, %zu));\n", place, form_name(form), key,
                integer_width(form));
    else if (form < FORM_NAMED)
        fprintf(out, "VISIT(%s, draw_%s(%s));\n", place, form_name(form), key);
    else if (form == FORM_NAMED)
        fprintf(out, "visit_type%d(&%s, %s, writer, fuel);\n", shape->named, place, key);
    else
        fprintf(out, "visit_shape%td(&%s, %s, writer, fuel);\n", shape - visitor->history->shapes,
                place, key);
}

static void write_option(const struct visitor *visitor, const struct shape *shape)
{
    const bool is_pointer = holds_object(visitor->history, shape);
    if (is_pointer) {
        write_name(visitor, "if (is_filling)\n", shape, "_clear(value);\n");
        write_name(visitor, "if (count > 0)\nFILL(", shape, "_set(value, NULL, &arena));\n");
    }
    fputs(is_pointer ? "EXPECT((*value != NULL) == count);\n" : "VISIT(value->has, count);\n",
          visitor->out);
    fputs("if (count > 0)\n", visitor->out);
    write_call(visitor, shape->parts[0], is_pointer ? "**value" : "value->value",
               "dice_mix(key, 0)");
}

static void write_list(const struct visitor *visitor, const struct shape *shape)
{
    FILE *const out = visitor->out;
    const bool is_map = shape->form == FORM_MAP;
    const char *const address = is_passed_by_pointer(visitor->history, shape->parts[0]) ? "&" : "";
    if (is_map) {
        write_name(visitor, "if (is_filling)\n", shape, "_clear(value);\n");
        write_name(visitor, "for (size_t i = 0; is_filling && i < count; i++) {\n", shape,
                   "_entry entry = {0};\n");
        write_call(visitor, shape->parts[0], "entry.key", "draw_entry_key(key, i)");
        write_name(visitor, "FILL(", shape, "_add(value, ");
        fprintf(out, "%sentry.key, NULL, &arena));\n}\n", address);
    } else {
        write_name(visitor, "FILL(", shape, "_resize(value, count, &arena));\n");
    }
    fputs("EXPECT(value->count == count);\nfor (size_t i = 0; i < count; i++) {\n", out);
    if (is_map) {
        write_call(visitor, shape->parts[0], "value->items[i].key", "draw_entry_key(key, i)");
        write_name(visitor, "EXPECT(", shape, "_find(value, ");
        fprintf(out, "%svalue->items[i].key) == &value->items[i].value);\n", address);
    }
    write_call(visitor, shape->parts[is_map], is_map ? "value->items[i].value" : "value->items[i]",
               "dice_mix(key, i)");
    fputs("}\n", out);
}

/* Writes a function for each container in the shape. */
static void write_shape(const struct visitor *visitor, const struct shape *shape)
{
    FILE *const out = visitor->out;
    for (size_t i = 0; i < shape->part_count; i++)
        write_shape(visitor, shape->parts[i]);
    if (shape->form <= FORM_NAMED)
        return;
    fprintf(out, "static void visit_shape%td(", shape - visitor->history->shapes);
    write_name(visitor, "", shape, " *value, uint64_t key, int writer, int fuel)\n{\n");
    fprintf(out, "const size_t count = %sdraw_count(key, %zu);\n",
            shape->leads_back ? "fuel-- <= 0 ? 0 : " : "", shape->most_items);
    if (shape->form == FORM_OPTION)
        write_option(visitor, shape);
    else if (shape->form != FORM_TUPLE)
        write_list(visitor, shape);
    for (size_t i = 0; shape->form == FORM_TUPLE && i < shape->part_count; i++) {
        char place[32];
        char key[48];
        snprintf(place, sizeof place, "value->_%zu", i);
        snprintf(key, sizeof key, "draw_member_key(key, %zu)", i);
        write_call(visitor, shape->parts[i], place, key);
    }
    fputs("}\n", out);
}

static void write_counts(FILE *out, const struct named *type)
{
    fputs("static const size_t counts[] = {", out);
    for (int release = 0; release < RELEASES; release++)
        fprintf(out, "%zu, ", members_in(type, release));
    fputs("};\n", out);
}

static void write_variant(const struct visitor *visitor, int number, size_t index, const char *name)
{
    FILE *const out = visitor->out;
    const struct named *const type = &visitor->history->types[number];
    const struct shape *const shape = type->members[index].shape;
    const char *const variant = member_name(type, index, visitor->release);
    const bool is_empty =
        shape->form == FORM_VOID || (shape->form == FORM_TUPLE && shape->part_count == 0);
    const bool is_string = shape->form == FORM_STRING || shape->form == FORM_BYTES;
    const char *const payload = is_empty ? "" : is_string ? "svl_string_view(\"\"), " : "0, ";
    char place[48];
    unsigned seen = 0;
    snprintf(place, sizeof place, "%svalue->as.%s",
             holds_in_place(visitor, shape, number, &seen) ? "*" : "", variant);
    fprintf(out, "case %zu:\nFILL(%s_set_%s(value, %s&arena));\n", index, name, variant, payload);
    fprintf(out, "EXPECT(value->tag == %s_%s);\n", name, variant);
    if (!is_empty)
        write_call(visitor, shape, place, "key");
    fputs("break;\n", out);
}

/* With no fuel left, the first variant stands in for one that leads back. */
static void write_union(const struct visitor *visitor, int number, const char *name)
{
    FILE *const out = visitor->out;
    const struct named *const type = &visitor->history->types[number];
    write_counts(out, type);
    fputs("size_t drawn = draw_variant(key, counts[writer]);\n", out);
    for (size_t i = 0; i < type->count; i++)
        if (type->members[i].shape->leads_back)
            fprintf(out, "if (drawn == %zu && fuel-- <= 0)\ndrawn = 0, fuel = 0;\n", i);
    fputs("switch (drawn) {\n", out);
    for (size_t i = 0; i < members_in(type, visitor->release); i++)
        write_variant(visitor, number, i, name);
    if (type->kind == OPEN_UNION)
        fprintf(out, "default:\nEXPECT(value->tag == %s_unknown);\n", name);
    fputs("}\n", out);
}

static void write_enum(const struct visitor *visitor, const struct named *type, const char *name)
{
    FILE *const out = visitor->out;
    const size_t known = members_in(type, visitor->release);
    write_counts(out, type);
    fprintf(out, "static const %s values[] = {", name);
    for (size_t i = 0; i < known; i++)
        fprintf(out, "%s_%s, ", name, member_name(type, i, visitor->release));
    fprintf(
        out,
        "};\nconst size_t drawn = draw_count(key, counts[writer] - 1);\n"
        "if (drawn < %zu)\nVISIT(*value, values[drawn]);\nelse\nEXPECT(!%s_is_known(*value));\n",
        known, name);
}

static void write_field(const struct visitor *visitor, const struct named *type, size_t index)
{
    const struct member *const field = &type->members[index];
    char place[48];
    char key[48];
    snprintf(place, sizeof place, "value->%s", member_name(type, index, visitor->release));
    snprintf(key, sizeof key, "dice_mix(key, %zu)", index);
    fprintf(visitor->out, "if (writer >= %d && writer < %d) {\n", field->born, field->retired);
    write_call(visitor, field->shape, place, key);
    fprintf(visitor->out, "} else {\nconst int writer = %d, fuel = 0;\ndefaults_entered++;\n",
            default_writer(field, visitor->release));
    snprintf(key, sizeof key, "%" PRIu64 "U", default_key(field, visitor->release));
    write_call(visitor, field->shape, place, key);
    fputs("defaults_entered--;\n}\n", visitor->out);
}

static void write_type(const struct visitor *visitor, int number)
{
    const struct named *const type = &visitor->history->types[number];
    char name[32];
    for (size_t i = 0; !is_enum(type) && i < type->count; i++)
        if (member_is_in(&type->members[i], visitor->release))
            write_shape(visitor, type->members[i].shape);
    snprintf(name, sizeof name, "r%d_%s", visitor->release,
             type_name(visitor->history, number, visitor->release));
    fprintf(visitor->out,
            "static void visit_type%d(void *place, uint64_t key, int writer, int fuel)\n{\n"
            "%s *const value = place;\n",
            number, name);
    if (is_enum(type))
        write_enum(visitor, type, name);
    else if (is_union(type))
        write_union(visitor, number, name);
    else
        for (size_t i = 0; i < type->count; i++)
            if (member_is_in(&type->members[i], visitor->release))
                write_field(visitor, type, i);
    fputs("}\n", visitor->out);
}

void write_visitor(FILE *out, const struct history *history, int release)
{
    const struct visitor visitor = {out, history, release};
    fprintf(out, "#include \"driver.h\"\n#include \"r%d.h\"\n", release);
    for (int i = 0; i < TYPES; i++)
        if (history->types[i].born <= release)
            fprintf(out, "static void visit_type%d(void *, uint64_t, int, int);\n", i);
    for (int i = 0; i < TYPES; i++)
        if (history->types[i].born <= release)
            write_type(&visitor, i);
    fprintf(out, "const struct release release%d = {&r%d_Root_descriptor, visit_type%d};\n",
            release, release, TYPES - 1);
}
