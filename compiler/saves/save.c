/* Tells a file's format, turns each save into a binary record, and reads that to its end once. */
#include "saves/save.h"

#include <string.h>

#include "core/base/arena.h"
#include "core/record/layout_print.h"
#include "core/stream/reader.h"
#include "core/value/value.h"
#include "saves/compressed.h"
#include "saves/store_file.h"
#include "store/base/entry_key.h"
#include "store/base/saved.h"
#include "support/files.h"
#include "json/pack.h"
#include "json/parse.h"

svl_buffer pool_buffer(struct pool *pool)
{
    return svl_printer_new(&pool->arena).text;
}

const char *error_spell(struct pool *pool, const svl_error *error)
{
    return pool_format(pool, "%s%s%s", error->path, *error->path ? ": " : "", error->message);
}

svl_reader *save_reader(struct pool *pool, const struct save *save)
{
    svl_reader *reader;
    expect_memory(svl_reader_open(&reader, save->record, save->size, &pool->arena, NULL) == SVL_OK);
    return reader;
}

/* A game finds an entry by the name that its key spells. */
static svl_status check_entry_name(const struct save *save, const void *map, svl_arena *arena,
                                   svl_error *error)
{
    const size_t size = svl_entry_root_size(save->root);
    const svl_array items = svl_array_load(map);
    const svl_root root = {svl_arena_bytes(arena, save->root + 1, size), save->descriptor, 0};
    expect_memory(root.name != NULL);
    svl_name_text name;
    if (items.count != 1)
        return svl_error_set(error, SVL_INVALID, "an entry's record holds one key, and not %zu",
                             items.count);
    const svl_status status = svl_entry_name_spell(name, &root, items.items, error);
    if (status != SVL_OK || strcmp(name, save->root) == 0)
        return status;
    return svl_error_set(error, SVL_INVALID, "its key is that of the entry %.450s", name);
}

svl_status save_load(const struct save *save, size_t *size, svl_error *error)
{
    const svl_type *const type = save->descriptor->type;
    svl_arena arena = {0};
    void *const value = svl_arena_allocate(&arena, type->size);
    expect_memory(value != NULL);
    svl_status status =
        svl_record_load(save->descriptor, value, save->record, save->size, &arena, error);
    if (status == SVL_OK && save->is_entry)
        status = check_entry_name(save, value, &arena, error);
    if (status == SVL_OK)
        *size = svl_value_size(type, value);
    svl_arena_free(&arena);
    return status;
}

/* `type` is what the save says it holds, or NULL. */
static void choose_descriptor(struct pool *pool, const struct catalog *catalog, const char *type,
                              struct save *save)
{
    if (catalog->chosen)
        save->descriptor = catalog->chosen;
    else if (save->root)
        save->descriptor = catalog_find_root(pool, catalog, save->root);
    else if (type)
        save->descriptor = table_get(&catalog->by_spelling, type);
    const size_t size = save->root ? svl_entry_root_size(save->root) : 0;
    save->is_entry = size > 0 && save->descriptor && !catalog->chosen &&
                     !catalog_has_unpaged(catalog, pool_copy(pool, save->root + 1, size));
}

static svl_status convert_json(struct pool *pool, const struct catalog *catalog, struct save *save)
{
    svl_buffer record = pool_buffer(pool);
    json_t *tree = NULL;
    svl_status status = svl_json_parse((const char *)save->record, save->size, &tree,
                                       &record.allocator, &save->error);
    if (status == SVL_OK) {
        const json_t *const heading = json_object_get(tree, "$savelore");
        save->is_json = true;
        save->is_bare = !json_object_get(heading, "layout");
        save->is_salvaged = json_object_get(heading, "salvaged") != NULL;
        choose_descriptor(pool, catalog, json_string_value(json_object_get(tree, "type")), save);
        status = svl_json_pack(save->descriptor, tree, &record, &save->error);
    }
    json_decref(tree);
    save->record = status == SVL_OK ? record.data : NULL;
    save->size = status == SVL_OK ? record.size : 0;
    return status;
}

/* After a failure the save keeps its compressed bytes, for damage.c to look into. */
static svl_status decompress(struct pool *pool, struct save *save)
{
    svl_buffer record = pool_buffer(pool);
    const svl_status status = compressed_expand(save->record, save->size, &record, &save->error);
    if (status == SVL_OK) {
        save->compressed_size = save->size;
        save->record = record.data;
        save->size = record.size;
    }
    return status;
}

void save_open(struct pool *pool, const struct catalog *catalog, struct save *save)
{
    svl_reader *reader;
    if (compressed_recognize(save->record, save->size) && decompress(pool, save) != SVL_OK)
        return;
    if (svl_record_verify(save->record, save->size, NULL) == SVL_NOT_A_RECORD &&
        convert_json(pool, catalog, save) != SVL_OK)
        return;
    if (svl_reader_open(&reader, save->record, save->size, &pool->arena, &save->error) != SVL_OK)
        return;
    const char *const layout = svl_reader_layout(reader);
    save->type = pool_copy(pool, layout, strcspn(layout, "\n"));
    choose_descriptor(pool, catalog, save->type, save);
    const bool is_as_asked =
        !catalog->chosen_name ||
        (catalog->chosen ? svl_type_matches(catalog->chosen->type, reader->whole.type)
                         : strcmp(catalog->chosen_name, save->type) == 0);
    if (svl_read_skip(reader) == SVL_OK && !is_as_asked)
        svl_error_set(&save->error, SVL_WRONG_TYPE,
                      "the save is of another type: it holds %.200s, not %.200s", save->type,
                      catalog->chosen_name);
}

const char *save_type_of(struct pool *pool, const void *data, size_t size)
{
    struct save save = {.record = data, .size = size};
    save_open(pool, &(struct catalog){0}, &save);
    return save.type;
}

bool saves_read(const char *path, const char *root, const struct catalog *catalog,
                struct saves *saves, struct report *report)
{
    const char *const label = strcmp(path, "-") == 0 ? "standard input" : path;
    struct text contents;
    *saves = (struct saves){0};
    if (!file_read(path, SVL_MAX_RECORD_BYTES, &contents, report))
        return false;
    if (store_file_recognize(&contents))
        return store_file_read(&contents, label, root, catalog, saves, report);
    struct save save = {
        .label = label, .record = (const uint8_t *)contents.data, .size = contents.size};
    save_open(report->pool, catalog, &save);
    PUSH(report->pool, saves->items, saves->count, save);
    return true;
}
