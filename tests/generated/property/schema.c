/* A release of a history as Verse and YAML. */
#include <inttypes.h>

#include "history.h"

struct speller {
    FILE *out;
    const struct history *history;
    int release;
};

/* The bounds of the refinement types widen with each release. */
static void write_leaf(const struct speller *speller, const struct shape *shape)
{
    FILE *const out = speller->out;
    const int release = speller->release;
    if (shape->form == FORM_NAMED)
        fputs(type_name(speller->history, shape->named, release), out);
    else if (shape->form == FORM_DIGIT)
        fprintf(out, "type{_X:int where 0 <= _X, _X <= %d}", 9 + release);
    else if (shape->form == FORM_SHARE)
        fprintf(out, "type{_X:float where %d.0 <= _X, _X <= 1.0}", -release);
    else
        fputs(shape->form == FORM_VOID ? "void" : form_name(shape->form), out);
}

static void write_shape(const struct speller *speller, const struct shape *shape)
{
    static const char *const marks[][3] = {
        {"?", "", ""}, {"[]", "", ""}, {"[", "]", ""}, {"tuple(", ", ", ")"}};
    if (shape->form <= FORM_NAMED) {
        write_leaf(speller, shape);
        return;
    }
    const char *const *const mark = marks[shape->form - FORM_OPTION];
    fputs(mark[0], speller->out);
    for (size_t i = 0; i < shape->part_count; i++) {
        fputs(i > 0 ? mark[1] : "", speller->out);
        write_shape(speller, shape->parts[i]);
    }
    fputs(mark[2], speller->out);
}

static void write_real(FILE *out, double real, int decimals)
{
    if (isfinite(real))
        fprintf(out, "%.*e", decimals, real);
    else
        fputs(isnan(real) ? "NaN" : real > 0 ? "Inf" : "-Inf", out);
}

static void write_number(FILE *out, enum form form, uint64_t key)
{
    const size_t width = integer_width(form);
    if (form == FORM_INT || form == FORM_DIGIT) {
        fprintf(out, "%" PRId64, form == FORM_INT ? draw_int(key) : draw_digit(key));
    } else if (form == FORM_FLOAT || form == FORM_SHARE) {
        write_real(out, form == FORM_FLOAT ? draw_float(key) : draw_share(key), 17);
    } else if (form == FORM_FLOAT32) {
        const uint32_t bits = draw_float32(key);
        float real;
        memcpy(&real, &bits, sizeof real);
        write_real(out, real, 8);
    } else if (form < FORM_UINT8) {
        const int64_t top = (int64_t)1 << (8 * width - 1);
        fprintf(out, "%" PRId64, ((int64_t)draw_bits(key, width) ^ top) - top);
    } else {
        fprintf(out, "%" PRIu64, draw_bits(key, width));
    }
}

static void write_scalar(FILE *out, enum form form, uint64_t key)
{
    char text[LONGEST_STRING];
    const size_t size = draw_string(key, text);
    if (form < FORM_LOGIC) {
        write_number(out, form, key);
    } else if (form == FORM_LOGIC) {
        fputs(draw_logic(key) ? "true" : "false", out);
    } else if (form == FORM_CHAR) {
        fprintf(out, "0o%02X", draw_char(key));
    } else if (form == FORM_CHAR32) {
        fprintf(out, "0u%04" PRIX32, draw_char32(key));
    } else if (form == FORM_VOID) {
        fputs("()", out);
    } else if (form == FORM_BYTES) {
        fputs("bytes{", out);
        for (size_t i = 0; i < size; i++)
            fprintf(out, "%s%d", i > 0 ? ", " : "", (uint8_t)text[i]);
        fputc('}', out);
    } else {
        fputc('"', out);
        for (size_t i = 0; i < size; i++)
            fprintf(out, text[i] >= 'a' && text[i] <= 'z' ? "%c" : "{0o%02X}", (uint8_t)text[i]);
        fputc('"', out);
    }
}

static void write_value(const struct speller *speller, const struct shape *shape, uint64_t key,
                        int writer);

static void write_variant(const struct speller *speller, const struct named *type, uint64_t key,
                          int writer)
{
    const size_t drawn = draw_variant(key, members_in(type, writer));
    const size_t index = type->members[drawn].shape->leads_back ? 0 : drawn;
    fprintf(speller->out, ".%s(", member_name(type, index, speller->release));
    if (type->members[index].shape->form != FORM_VOID)
        write_value(speller, type->members[index].shape, key, writer);
    fputc(')', speller->out);
}

static void write_named(const struct speller *speller, int number, uint64_t key, int writer)
{
    const struct named *const type = &speller->history->types[number];
    fputs(type_name(speller->history, number, speller->release), speller->out);
    if (is_union(type)) {
        write_variant(speller, type, key, writer);
        return;
    }
    if (is_enum(type)) {
        const size_t value = draw_count(key, members_in(type, writer) - 1);
        fprintf(speller->out, ".%s", member_name(type, value, speller->release));
        return;
    }
    const char *joint = "";
    fputc('{', speller->out);
    for (size_t i = 0; i < type->count; i++) {
        const struct member *const field = &type->members[i];
        if (!member_is_in(field, writer) || !member_is_in(field, speller->release))
            continue;
        fprintf(speller->out, "%s%s := ", joint, member_name(type, i, speller->release));
        write_value(speller, field->shape, dice_mix(key, i), writer);
        joint = ", ";
    }
    fputc('}', speller->out);
}

static void write_value(const struct speller *speller, const struct shape *shape, uint64_t key,
                        int writer)
{
    static const char *const openings[] = {"option{", "array{", "map{", "("};
    FILE *const out = speller->out;
    const bool is_tuple = shape->form == FORM_TUPLE;
    const size_t count = is_tuple            ? shape->part_count
                         : shape->leads_back ? 0
                                             : draw_count(key, shape->most_items);
    if (shape->form < FORM_NAMED) {
        write_scalar(out, shape->form, key);
    } else if (shape->form == FORM_NAMED) {
        write_named(speller, shape->named, key, writer);
    } else if (shape->form == FORM_OPTION && count == 0) {
        fputs("false", out);
    } else {
        fputs(openings[shape->form - FORM_OPTION], out);
        for (size_t i = 0; i < count; i++) {
            fputs(i > 0 ? ", " : "", out);
            if (shape->form == FORM_MAP) {
                write_value(speller, shape->parts[0], draw_entry_key(key, i), writer);
                fputs(" => ", out);
            }
            write_value(speller, shape->parts[is_tuple ? i : shape->part_count - 1],
                        is_tuple ? draw_member_key(key, i) : dice_mix(key, i), writer);
        }
        fputc(is_tuple ? ')' : '}', out);
    }
}

/* Each release rotates the members of a class, an open enum and an open union. A union starts as
 * its first variant, so that one must not lead back. */
static size_t first_member(const struct named *type, int release)
{
    const size_t first = (size_t)release * 2;
    if (type->kind != OPEN_UNION)
        return type->kind == CLASS || type->kind == OPEN_ENUM ? first : 0;
    const size_t variant = first % members_in(type, release);
    return type->members[variant].shape->leads_back ? 0 : variant;
}

static void write_members(const struct speller *speller, const struct named *type)
{
    const int release = speller->release;
    const size_t first = first_member(type, release);
    for (size_t i = 0; i < type->count; i++) {
        const size_t index = (first + i) % type->count;
        const struct member *const member = &type->members[index];
        if (!member_is_in(member, release))
            continue;
        fprintf(speller->out, "    %s%s", member_name(type, index, release),
                member->shape ? ":" : "");
        if (member->shape)
            write_shape(speller, member->shape);
        if (member->shape && member->has_default) {
            fputs(" = ", speller->out);
            write_value(speller, member->shape, default_key(member, release),
                        default_writer(member, release));
        }
        fputc('\n', speller->out);
    }
}

void write_schema(FILE *out, const struct history *history, int release)
{
    static const char *const kinds[] = {"class<final>", "struct", "union",
                                        "union<open>",  "enum",   "enum<open>"};
    const struct speller speller = {out, history, release};
    for (int i = 0; i < TYPES; i++) {
        if (history->types[i].born > release)
            continue;
        fprintf(out, "%s := %s<persistable>:\n", type_name(history, i, release),
                kinds[history->types[i].kind]);
        write_members(&speller, &history->types[i]);
    }
    fprintf(out, "var Root:weak_map(%s, %s) = map{}\n",
            history->seed % 2 ? "persistent_key" : "player",
            type_name(history, TYPES - 1, release));
}

void write_config(FILE *out, const struct history *history, int release)
{
    fputs("sources: [game.verse]\nlimits: {record_bytes: 100000000}\n", out);
    for (int retires = 0; retires <= 1; retires++) {
        fputs(retires ? "retired: {\n" : "renamed: {\n", out);
        for (int i = 0; i < TYPES; i++) {
            const struct named *const type = &history->types[i];
            const char *const name = type_name(history, i, release);
            if (!retires && release >= type->renamed)
                fprintf(out, "  %s: t%d,\n", name, i);
            for (size_t j = 0; j < type->count; j++) {
                if (retires && release >= type->members[j].retired)
                    fprintf(out, "  %s.M%zu: unused,\n", name, j);
                if (!retires && release >= type->members[j].renamed)
                    fprintf(out, "  %s.New%zu: M%zu,\n", name, j, j);
            }
        }
        fputs("  }\n", out);
    }
}
