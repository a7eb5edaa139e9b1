/* Outlines a file that mixes tabs and spaces again at each other tab width, and compares. */
#include "syntax/tabs.h"

#include "syntax/scan.h"

enum {
    WIDEST_TAB = 8
};

static bool mixes_indents(const struct source *source)
{
    bool has_tab = false;
    bool has_space = false;
    bool is_indent = true;
    for (size_t i = 0; i < source->size; i++) {
        const char byte = source->text[i];
        has_tab |= is_indent && byte == '\t';
        has_space |= is_indent && byte == ' ';
        is_indent = byte == '\n' || byte == '\r' || (is_indent && (byte == ' ' || byte == '\t'));
    }
    return has_tab && has_space;
}

/* Returns the first field that only one of the two bodies has, or NULL. */
static const struct location *first_difference(const struct body *a, const struct body *b)
{
    size_t i = 0;
    for (; i < a->field_count && i < b->field_count; i++)
        if (a->fields[i].offset != b->fields[i].offset)
            return a->fields[i].offset < b->fields[i].offset ? &a->fields[i] : &b->fields[i];
    return i < a->field_count ? &a->fields[i] : i < b->field_count ? &b->fields[i] : NULL;
}

/* For each body of the outline, notes in `doubts` the first field on which `other` disagrees. */
static void compare(const struct outline *outline, const struct outline *other,
                    struct location *doubts)
{
    size_t at = 0;
    for (size_t i = 0; i < other->body_count; i++) {
        const struct body *const body = &other->bodies[i];
        while (at < outline->body_count && outline->bodies[at].name.offset < body->name.offset)
            at++;
        if (body->is_unlikely || at == outline->body_count ||
            outline->bodies[at].name.offset != body->name.offset)
            continue;
        const struct location *const field = first_difference(&outline->bodies[at], body);
        if (field && (!doubts[at].source || field->offset < doubts[at].offset))
            doubts[at] = *field;
    }
}

void check_tabs(const struct outline *outline, const struct source *source)
{
    if (outline->body_count == 0 || !mixes_indents(source))
        return;
    struct location *const doubts =
        pool_allocate(outline->stream.pool, outline->body_count, sizeof *doubts);
    for (uint32_t width = 1; width <= WIDEST_TAB; width++) {
        if (width == TAB_WIDTH)
            continue;
        struct pool scratch = {0};
        struct report unused = {.pool = &scratch};
        struct hidden_names hidden = {0};
        const struct outline other = outline_file(&scratch, source, width, &hidden, &unused);
        compare(outline, &other, doubts);
        pool_free(&scratch);
    }
    for (size_t i = 0; i < outline->body_count; i++) {
        const struct location name = outline->bodies[i].name;
        if (doubts[i].source)
            report_error(outline->skipped.report, doubts[i],
                         "whether this line is part of %.*s depends on the width of a tab",
                         (int)name.size, source->text + name.offset)
                ->help = "indent this line and those above it alike, with either tabs or spaces";
    }
}
