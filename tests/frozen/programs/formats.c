/* The reader and the writer, JSON, and a format of the game's own. */
#include <savelore/json.h>
#include <savelore/store.h>
#include <string.h>

#include "save.h"
#include "show.h"

static svl_arena arena;
static svl_buffer record, text;

/* Copies a value that has no parts. */
static void copy_leaf(svl_reader *reader, svl_writer *writer, svl_kind kind)
{
    int64_t number;
    double real;
    bool logic;
    uint32_t letter;
    const char *data;
    size_t size;
    if (kind == SVL_KIND_INT) {
        MUST(svl_read_int(reader, &number));
        MUST(svl_write_int(writer, number));
    } else if (kind == SVL_KIND_FLOAT) {
        MUST(svl_read_float(reader, &real));
        MUST(svl_write_float(writer, &real));
    } else if (kind == SVL_KIND_LOGIC) {
        MUST(svl_read_logic(reader, &logic));
        MUST(svl_write_logic(writer, logic));
    } else if (kind == SVL_KIND_STRING) {
        MUST(svl_read_string(reader, &data, &size));
        MUST(svl_write_string(writer, data, size));
    } else if (kind == SVL_KIND_ENUM) {
        MUST(svl_read_enum(reader, &data));
        MUST(svl_write_enum(writer, data));
    } else {
        MUST(svl_read_char(reader, &letter));
        MUST(svl_write_char(writer, letter));
    }
}

/* Copies any value, and prints what the reader and the writer say of each part. */
static void copy_value(svl_reader *reader, svl_writer *writer, int depth)
{
    const svl_next next = svl_reader_peek(reader);
    if (next.field)
        MUST(svl_write_field(writer, next.field));
    printf("%*s%s: %s, kind %d, key %d, writer's kind %d\n", 2 * depth, "", or_null(next.field),
           or_null(next.type_name), (int)next.kind, (int)next.key_kind,
           (int)svl_writer_peek(writer).kind);
    if (next.kind < SVL_KIND_OPTION) {
        copy_leaf(reader, writer, next.kind);
        return;
    }
    MUST(svl_read_enter(reader, NULL));
    MUST(svl_write_enter(writer));
    if (next.kind == SVL_KIND_CLASS)
        MUST(svl_write_shape(writer, svl_reader_shape(reader)));
    while (svl_reader_peek(reader).kind != SVL_KIND_END)
        copy_value(reader, writer, depth + 1);
    MUST(svl_read_leave(reader));
    MUST(svl_write_leave(writer));
}

static bool is_the_record(const svl_buffer *other)
{
    return other->size == record.size && memcmp(other->data, record.data, record.size) == 0;
}

static void use_reader_and_writer(const save_kit *kit)
{
    svl_reader *reader;
    svl_writer *writer;
    size_t count;
    int64_t number;
    MUST(save_kit_serialize(kit, &record, &error));
    MUST(svl_reader_open(&reader, record.data, record.size, &arena, &error));
    MUST(svl_writer_open(&writer, NULL, svl_reader_layout(reader), &text, &arena, &error));
    copy_value(reader, writer, 0);
    MUST(svl_writer_finish(writer));
    SHOW(is_the_record(&text));

    MUST(svl_reader_open(&reader, record.data, record.size, &arena, &error));
    MUST(svl_read_enter(reader, &count));
    SHOW(count);
    SHOW(svl_read_int(reader, &number));
    SHOW(svl_read_find(reader, "Nothing"));
    MUST(svl_read_find(reader, "errno"));
    MUST(svl_read_skip(reader));
    MUST(svl_read_int(reader, &number));
    SHOW(number);
}

static void use_json(const save_kit *kit)
{
    const svl_json_options compact = {.compact = true, .bare = false};
    const svl_json_options bare = {true, true};
    save_kit loaded;
    MUST(svl_json_serialize(&save_kit_descriptor, kit, &text, &error));
    puts((const char *)text.data);
    MUST(svl_json_deserialize(&save_kit_descriptor, &loaded, text.data, text.size, &arena, &error));
    SHOW(save_kit_equal(kit, &loaded));

    const char by_hand[] = "{\"Pets\": [{}], \"Gold\": 12}";
    MUST(svl_json_to_record(&save_hero_descriptor, by_hand, strlen(by_hand), &record, &error));
    MUST(svl_json_from_record(record.data, record.size, &bare, &text, &error));
    puts((const char *)text.data);
    MUST(svl_json_from_record(record.data, record.size, &compact, &text, &error));
    puts((const char *)text.data);

    const svl_format *const json = svl_json_format();
    svl_buffer again = {0};
    SHOW_TEXT(json->name);
    SHOW(json->recognizes(text.data, text.size));
    MUST(json->from_record(record.data, record.size, &text, &error));
    MUST(json->to_record(NULL, text.data, text.size, &again, &error));
    SHOW(is_the_record(&again));
    svl_buffer_free(&again);

    const char wrong[] = "{\"Pets\": [{\"Name\": true}]}";
    SHOW(svl_json_to_record(&save_hero_descriptor, wrong, strlen(wrong), &record, &error));
    SHOW_TEXT(error.path);
}

/* The game's own format keeps only a hero's gold, as "gold" and one digit. */
static bool gold_recognizes(const void *data, size_t size)
{
    return size == 5 && memcmp(data, "gold", 4) == 0;
}

static svl_status gold_from_record(const void *data, size_t size, svl_buffer *out, svl_error *why)
{
    svl_arena work = {.allocator = out->allocator};
    svl_reader *reader;
    int64_t gold;
    MUST(svl_reader_open(&reader, data, size, &work, why));
    MUST(svl_read_enter(reader, NULL));
    MUST(svl_read_find(reader, "Glod"));
    MUST(svl_read_int(reader, &gold));
    svl_arena_free(&work);
    const char line[] = {'g', 'o', 'l', 'd', (char)('0' + gold)};
    out->size = 0;
    return svl_buffer_append(out, line, sizeof line);
}

static svl_status gold_to_record(const svl_descriptor *descriptor, const void *data, size_t size,
                                 svl_buffer *out, svl_error *why)
{
    const int gold = ((const char *)data)[size - 1] - '0';
    svl_arena work = {.allocator = out->allocator};
    svl_writer *writer;
    svl_status status;
    MUST(svl_writer_open(&writer, descriptor ? descriptor : &save_hero_descriptor, NULL, out, &work,
                         why));
    MUST(svl_write_enter(writer));
    MUST(svl_write_field(writer, "Gold"));
    if (gold < 0 || gold > 9) {
        status = svl_writer_locate(writer, svl_error_set(why, SVL_DAMAGED, "that is no digit"));
        out->size = 0;
    } else {
        MUST(svl_write_int(writer, gold));
        MUST(svl_write_leave(writer));
        status = svl_writer_finish(writer);
    }
    svl_arena_free(&work);
    return status;
}

static const svl_format gold_format = {"gold", gold_recognizes, gold_from_record, gold_to_record};

static void use_own_format(void)
{
    const svl_descriptor *const type = &save_hero_descriptor;
    save_hero hero;
    MUST(save_hero_init(&hero, &arena));
    MUST(svl_format_serialize(&gold_format, type, &hero, &text, &error));
    printf("%.*s\n", (int)text.size, (const char *)text.data);
    MUST(svl_format_deserialize(&gold_format, type, &hero, "gold8", 5, &arena, &error));
    SHOW(hero.Gold);
    SHOW_TEXT(hero.Title.data);
    SHOW(svl_format_deserialize(&gold_format, type, &hero, "gold?", 5, &arena, &error));
    SHOW_TEXT(error.path);
}

/* Loads what the last call stored, whatever its format, and stores one more gold in this one. */
static void earn_gold(const char *format)
{
    const svl_store_options options = {.format = format,
                                       .formats = {svl_json_format(), &gold_format}};
    svl_store *store;
    svl_owner *hero;
    MUST(svl_store_open(&store, &save_schema, &options, &error));
    MUST(svl_join(store, "hero", &hero, &error));
    SHOW(save_Heroes_edit(hero)->Gold++);
    SHOW_FLOAT(save_Heroes_edit(hero)->Health++);
    MUST(svl_store_close(store, &error));
}

int main(void)
{
    save_kit kit;
    MUST(save_kit_init(&kit, &arena));
    MUST(save_option_of_pet_set(&kit.Mount, NULL, &arena));
    use_reader_and_writer(&kit);
    use_json(&kit);
    use_own_format();
    earn_gold("json");
    earn_gold("gold");
    earn_gold("binary");
    earn_gold(NULL);
    svl_buffer_free(&record);
    svl_buffer_free(&text);
    svl_arena_free(&arena);
    return 0;
}
