/* Adds up each field over all the instances that have it, so that an array of 600 items is one row
 * with a row under it for each of an item's fields, or for each of its variants. */
#include "saves/sizes.h"

#include <stdlib.h>

#include "core/stream/reader.h"
#include "saves/values.h"

enum {
    BAR_WIDTH = 30,
    DEEPEST_ROW = 4,
    WIDEST_LABEL = 40,
    /* A field of a field is listed only if it takes this percentage of the whole. */
    LEAST_SHARE = 2,
};

struct row {
    const char *name;
    size_t bytes;
    size_t items; /* if it is an array or map */
    bool is_list;
    struct row **rows;
    size_t row_count;
    struct table by_name;
};

struct chart {
    struct text *out;
    size_t total;
    size_t width; /* of the labels */
};

static struct row *find_row(struct pool *pool, struct row *outer, const char *name)
{
    struct row *row = table_get(&outer->by_name, name);
    if (!row) {
        row = NEW(pool, struct row);
        row->name = name;
        table_set(pool, &outer->by_name, name, row);
        PUSH(pool, outer->rows, outer->row_count, row);
    }
    return row;
}

/* Where a value's bytes are added up. */
struct tally {
    struct row *row;
    bool is_inner; /* the value is an item or key inside the row's field, which counts its bytes */
    size_t depth;  /* of the row */
    size_t times;  /* how many values of just the same form it stands for */
};

static void measure(struct pool *pool, svl_cursor *cursor, const svl_type *type,
                    struct tally tally);

static void measure_members(struct pool *pool, svl_cursor *cursor, const svl_type *type,
                            struct tally whole)
{
    uint32_t count;
    svl_cursor_open(cursor, &type, &count);
    if (!whole.is_inner && svl_is_list(type->kind)) {
        whole.row->is_list = true;
        whole.row->items += count;
    }
    /* Items that hold only numbers are all alike, so the first stands for the rest. */
    const uint32_t alike = count > 1 && svl_holds_only_numbers(type) ? count : 1;
    const uint8_t *const first = cursor->at;
    for (uint32_t i = 0; i < count; i += alike) {
        for (const svl_field *field = type->fields; field < type->fields + type->count; field++) {
            if (whole.depth == DEEPEST_ROW)
                value_pass(cursor, field->type);
            else
                measure(pool, cursor, field->type,
                        (struct tally){.row = field->name ? find_row(pool, whole.row, field->name)
                                                          : whole.row,
                                       .is_inner = !field->name,
                                       .depth = whole.depth + (field->name != NULL),
                                       .times = whole.times * alike});
        }
    }
    cursor->at += (size_t)(cursor->at - first) * (alike - 1);
}

/* Passes the sound value at the cursor, and adds up its bytes. */
static void measure(struct pool *pool, svl_cursor *cursor, const svl_type *type, struct tally tally)
{
    const uint8_t *const start = cursor->at;
    if (value_is_composite(type))
        measure_members(pool, cursor, type, tally);
    else
        value_pass(cursor, type);
    tally.row->bytes += tally.is_inner ? 0 : (size_t)(cursor->at - start) * tally.times;
}

static int compare_rows(const void *a, const void *b)
{
    const struct row *const first = *(const struct row *const *)a;
    const struct row *const second = *(const struct row *const *)b;
    return first->bytes != second->bytes ? (first->bytes < second->bytes ? 1 : -1)
                                         : strcmp(first->name, second->name);
}

/* Pads the bar to its full width with the character `rest`. If `rest` is 0 there is no padding,
 * and an empty bar is a single dot. */
static void add_bar(struct text *out, size_t part, size_t whole, char rest)
{
    const double share = part < whole ? (double)part / (double)whole : 1;
    const size_t length = (size_t)(share * BAR_WIDTH + 0.5);
    for (size_t i = 0; i < BAR_WIDTH && (rest || i < length || i == 0); i++)
        text_add_char(out, (char)(i < length ? '#' : rest ? rest : '.'));
}

/* Adds the rows under `outer`. While `chart->out` is NULL, it only measures their labels. */
static void add_rows(struct pool *pool, struct chart *chart, struct row *outer, size_t depth)
{
    if (outer->row_count > 0)
        qsort(outer->rows, outer->row_count, sizeof *outer->rows, compare_rows);
    for (size_t i = 0; i < outer->row_count; i++) {
        struct row *const row = outer->rows[i];
        const double share = 100.0 * (double)row->bytes / (double)chart->total;
        if (depth > 1 && share < LEAST_SHARE)
            break;
        const char *const label =
            pool_format(pool, "%*s%s%s", (int)(2 * depth), "", row->name,
                        row->is_list ? pool_format(pool, " [%zu]", row->items) : "");
        if (chart->out) {
            text_format(chart->out, "%-*s %10zu %5.1f%%  ", (int)chart->width, label, row->bytes,
                        share);
            add_bar(chart->out, row->bytes, chart->total, 0);
            text_add_char(chart->out, '\n');
        } else if (strlen(label) > chart->width && strlen(label) <= WIDEST_LABEL) {
            chart->width = strlen(label);
        }
        add_rows(pool, chart, row, depth + 1);
    }
}

void sizes_chart(const struct save *save, struct text *out)
{
    struct pool *const pool = out->pool;
    struct row whole = {0};
    svl_cursor cursor = save_reader(pool, save)->cursor;
    measure(pool, &cursor, cursor.layout->root, (struct tally){.row = &whole, .times = 1});
    const size_t limit = save->descriptor ? save->descriptor->limit : DEFAULT_RECORD_BYTES;
    size_t counted = whole.bytes;
    const bool is_loaded = save->descriptor && save_load(save, &counted, NULL) == SVL_OK;

    text_add_printable(out, save->label, strlen(save->label));
    text_format(out, ": %s, %zu bytes and %zu of layout and frame", save->type, whole.bytes,
                save->size - whole.bytes);
    if (save->compressed_size > 0)
        text_format(out, ", compressed to %zu", save->compressed_size);
    text_add(out, "\n[");
    add_bar(out, counted, limit, '.');
    text_format(out, "] %.1f%% of the %slimit of %zu bytes",
                100.0 * (double)counted / (double)limit, save->descriptor ? "" : "default ", limit);
    if (is_loaded && counted != whole.bytes)
        text_format(out, "; in this schema it counts as %zu", counted);
    text_add_char(out, '\n');

    struct chart chart = {.total = whole.bytes};
    add_rows(pool, &chart, &whole, 1);
    chart.out = out;
    add_rows(pool, &chart, &whole, 1);
}
