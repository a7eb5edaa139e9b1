/* Writes the C++ that fills one release's values, with what the C visitor would draw. It uses only
 * the generated C++ types, so the bytes agree only if both APIs mean the same by each member. */
#include "history.h"

struct filler {
    FILE *out;
    const struct history *history;
    int release;
};

/* Writes a function object that fills a place, and takes that place, a key and the fuel. */
static void write_filler(const struct filler *filler, const struct shape *shape)
{
    FILE *const out = filler->out;
    if (shape->form == FORM_NAMED) {
        fprintf(out, "fill_type%d", shape->named);
    } else if (shape->form == FORM_DIGIT || shape->form == FORM_SHARE) {
        fputs(shape->form == FORM_DIGIT ? "fill_digit" : "fill_share", out);
    } else if (shape->form < FORM_NAMED) {
        fputs("fill_scalar", out);
    } else {
        static const char *const makers[] = {"option", "array", "map", "tuple"};
        fprintf(out, "%s_filler({%zu, %d}", makers[shape->form - FORM_OPTION], shape->most_items,
                shape->leads_back);
        for (size_t i = 0; i < shape->part_count; i++) {
            fputs(", ", out);
            write_filler(filler, shape->parts[i]);
        }
        fputc(')', out);
    }
}

static void write_enum(const struct filler *filler, const struct named *type)
{
    const size_t count = members_in(type, filler->release);
    fputs("const type values[] = {", filler->out);
    for (size_t i = 0; i < count; i++)
        fprintf(filler->out, "type::%s, ", member_name(type, i, filler->release));
    fprintf(filler->out, "};\nvalue = values[draw_count(key, %zu)];\n", count - 1);
}

static void write_union(const struct filler *filler, const struct named *type)
{
    FILE *const out = filler->out;
    const size_t count = members_in(type, filler->release);
    fprintf(out, "size_t drawn = draw_variant(key, %zu);\n", count);
    for (size_t i = 0; i < count; i++)
        if (type->members[i].shape->leads_back)
            fprintf(out, "if (drawn == %zu && fuel-- <= 0)\ndrawn = 0, fuel = 0;\n", i);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "if (drawn == %zu)\nfill_variant(value.emplace<type::%s>(), ", i,
                member_name(type, i, filler->release));
        write_filler(filler, type->members[i].shape);
        fputs(", key, fuel);\n", out);
    }
}

static void write_fields(const struct filler *filler, const struct named *type)
{
    for (size_t i = 0; i < type->count; i++) {
        if (!member_is_in(&type->members[i], filler->release))
            continue;
        write_filler(filler, type->members[i].shape);
        fprintf(filler->out, "(value.%s, dice_mix(key, %zu), fuel);\n",
                member_name(type, i, filler->release), i);
    }
}

static void write_signature(const struct filler *filler, int number, const char *end)
{
    fprintf(filler->out, "static void fill_type%d(r%d::%s &value, uint64_t key, int fuel)%s\n",
            number, filler->release, type_name(filler->history, number, filler->release), end);
}

void write_cpp_filler(FILE *out, const struct history *history, int release)
{
    const struct filler filler = {out, history, release};
    fprintf(out, "#include \"filler.hpp\"\n#include \"r%d.hpp\"\n", release);
    for (int i = 0; i < TYPES; i++)
        if (history->types[i].born <= release)
            write_signature(&filler, i, ";");
    for (int i = 0; i < TYPES; i++) {
        const struct named *const type = &history->types[i];
        if (type->born > release)
            continue;
        write_signature(&filler, i, "\n{\nusing type = std::decay_t<decltype(value)>;");
        if (is_enum(type))
            write_enum(&filler, type);
        else if (is_union(type))
            write_union(&filler, type);
        else
            write_fields(&filler, type);
        fputs("}\n", out);
    }
    fprintf(out, "const cpp_release in_cpp = {%d, checks<fill_type%d>::fill, ", release, TYPES - 1);
    fprintf(out, "checks<fill_type%d>::pass_through, [] {\n", TYPES - 1);
    for (int i = 0; i < TYPES; i++)
        if (history->types[i].born <= release && !is_enum(&history->types[i]))
            fprintf(out, "check_defaults<r%d::%s>();\n", release, type_name(history, i, release));
    fputs("}};\n", out);
}
