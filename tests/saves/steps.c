/* The public reader and writer. */
#include "helpers.h"
#include "kinds.h"

static svl_reader *open_reader(void)
{
    svl_reader *reader;
    assert_ok(svl_reader_open(&reader, bytes.data, bytes.size, &arena, &error));
    return reader;
}

static svl_reader *enter_everything(void)
{
    kinds_everything value;
    assert_ok(kinds_everything_init(&value, &arena));
    assert_ok(kinds_everything_serialize(&value, &bytes, &error));
    svl_reader *const reader = open_reader();
    ck_assert_str_eq(svl_reader_peek(reader).type_name, "everything");
    assert_ok(svl_read_enter(reader, NULL));
    return reader;
}

static svl_writer *enter_writer(const svl_descriptor *descriptor, const char *layout)
{
    svl_writer *writer;
    assert_ok(svl_writer_open(&writer, descriptor, layout, &bytes, &arena, &error));
    assert_ok(svl_write_enter(writer));
    return writer;
}

START_TEST(the_reader_gives_each_scalar_in_turn)
{
    svl_reader *const reader = enter_everything();
    int64_t integer;
    double real;
    bool logic;
    uint32_t code;
    const char *text;
    size_t size;
    ck_assert_str_eq(svl_reader_peek(reader).field, "Int");
    ck_assert(svl_read_int(reader, &integer) == SVL_OK && integer == -7);
    ck_assert(svl_read_float(reader, &real) == SVL_OK && real == 0.1);
    ck_assert(svl_read_logic(reader, &logic) == SVL_OK && logic);
    ck_assert(svl_read_char(reader, &code) == SVL_OK && code == 'k');
    ck_assert(svl_read_char(reader, &code) == SVL_OK && code == 0xE9);
    assert_ok(svl_read_string(reader, &text, &size));
    ck_assert(size == 4 && memcmp(text, "text", 4) == 0);
    ck_assert(svl_read_enum(reader, &text) == SVL_OK && strcmp(text, "Right") == 0);
    assert_ok(svl_read_leave(reader));
    ck_assert_int_eq(svl_reader_peek(reader).kind, SVL_KIND_END);
    assert_status(svl_read_leave(reader), SVL_INVALID);
    assert_status(svl_read_skip(reader), SVL_MISMATCH);
}
END_TEST

START_TEST(a_read_that_does_not_fit_names_the_place_and_stays_there)
{
    svl_reader *const reader = enter_everything();
    int64_t integer = 99;
    double real;
    bool logic;
    uint32_t code;
    const char *text;
    size_t count;
    assert_status(svl_read_find(reader, "Gold"), SVL_NOT_FOUND);
    assert_ok(svl_read_find(reader, "Scores"));
    assert_status(svl_read_find(reader, "Int"), SVL_NOT_FOUND);
    ck_assert_int_eq(svl_reader_peek(reader).key_kind, SVL_KIND_STRING);
    ck_assert(svl_read_enter(reader, &count) == SVL_OK && count == 2);
    assert_status(svl_read_find(reader, "a"), SVL_INVALID);
    assert_status(svl_read_int(reader, &integer), SVL_MISMATCH);
    ck_assert_int_eq(integer, 99);
    ck_assert_str_eq(error.path, "Scores[0].key");
    ck_assert_str_eq(error.message, "expected string, not an int");
    assert_ok(svl_read_skip(reader));
    assert_status(svl_read_float(reader, &real), SVL_MISMATCH);
    assert_status(svl_read_logic(reader, &logic), SVL_MISMATCH);
    assert_status(svl_read_char(reader, &code), SVL_MISMATCH);
    assert_status(svl_read_string(reader, &text, &count), SVL_MISMATCH);
    assert_status(svl_read_enum(reader, &text), SVL_MISMATCH);
    assert_status(svl_read_enter(reader, NULL), SVL_MISMATCH);
    ck_assert_str_eq(error.path, "Scores[\"a\"]");
    ck_assert(svl_read_int(reader, &integer) == SVL_OK && integer == 1);
    assert_ok(svl_read_leave(reader));
    ck_assert_str_eq(svl_reader_peek(reader).field, "Names");
}
END_TEST

START_TEST(a_payload_that_contradicts_its_layout_fails_at_its_path)
{
    static const char *const types[] = {"int",    "float", "logic", "char",  "char32",
                                        "string", "e",     "?int",  "[]int", "inner"};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        char layout[100];
        svl_buffer json = {0};
        snprintf(layout, sizeof layout, "c\nclass c A:%s\nenum e X\nclass inner\n", types[i]);
        FORGE(layout, "\0");
        assert_status(svl_json_from_record(bytes.data, bytes.size, NULL, &json, &error),
                      SVL_DAMAGED);
        ck_assert(strcmp(error.path, "A") == 0 && json.size == 0);
        svl_buffer_free(&json);
    }
    FORGE("[]logic\n", "\2\0\0\0\1\7");
    assert_status(svl_read_skip(open_reader()), SVL_DAMAGED);
    ck_assert_str_eq(error.path, "[1]");
    FORGE("logic\n", "\1\1");
    assert_status(svl_read_skip(open_reader()), SVL_DAMAGED);
    assert_contains(error.message, "goes on after its value");
}
END_TEST

static svl_status total_tricks(kinds_pet *pet, const svl_migration *migration)
{
    svl_reader *reader;
    int64_t trick;
    ck_assert_int_eq(svl_retired_open(migration, "Toys", &reader), SVL_NOT_FOUND);
    svl_status status = svl_retired_open(migration, "Tricks", &reader);
    if (status == SVL_OK)
        status = svl_read_enter(reader, NULL);
    while (status == SVL_OK && svl_reader_peek(reader).kind != SVL_KIND_END)
        if ((status = svl_read_int(reader, &trick)) == SVL_OK)
            *(int64_t *)migration->user += trick;
    pet->Mood = kinds_mood_Calm;
    return status == SVL_OK ? svl_read_leave(reader) : status;
}

START_TEST(a_hook_reads_a_retired_field_of_any_type)
{
    const kinds_migrations hooks = {.pet = total_tricks};
    kinds_pet pet;
    int64_t total = 0;
    FORGE("pet\nclass pet Tricks:[]int\n", "\0\2\0\0\0\3\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0");
    assert_ok(LOAD(kinds_pet, &pet));
    assert_ok(kinds_pet_migrate(&pet, &hooks, &total, &arena, &error));
    ck_assert(total == 7 && pet.Mood == kinds_mood_Calm);
    FORGE("pet\nclass pet Tricks:[]logic\n", "\0\1\0\0\0\1");
    assert_ok(LOAD(kinds_pet, &pet));
    assert_status(kinds_pet_migrate(&pet, &hooks, &total, &arena, &error), SVL_MISMATCH);
    assert_contains(error.message, "expected logic, not an int");
}
END_TEST

START_TEST(fields_in_any_order_give_what_generated_code_writes)
{
    svl_buffer expected = {0};
    const kinds_pet pet = {.Version = 2, .Name = svl_string_view("Moss"), .Mood = kinds_mood_Calm};
    assert_ok(kinds_pet_serialize(&pet, &expected, &error));
    svl_writer *const writer = enter_writer(&kinds_pet_descriptor, NULL);
    ck_assert_int_eq(svl_writer_peek(writer).kind, SVL_KIND_END);
    assert_ok(svl_write_field(writer, "Mood"));
    ck_assert_str_eq(svl_writer_peek(writer).type_name, "mood");
    assert_ok(svl_write_enum(writer, "Calm"));
    assert_ok(svl_write_field(writer, "Name"));
    assert_ok(svl_write_string(writer, "Moss", 4));
    assert_ok(svl_write_leave(writer));
    assert_ok(svl_writer_finish(writer));
    assert_status(svl_writer_finish(writer), SVL_INVALID);
    ck_assert_uint_eq(bytes.size, expected.size);
    ck_assert_mem_eq(bytes.data, expected.data, expected.size);
    svl_buffer_free(&expected);
}
END_TEST

START_TEST(a_write_that_does_not_fit_writes_nothing)
{
    svl_writer *const writer = enter_writer(NULL, "c\nclass c A:char\n");
    const double real = 1;
    assert_status(svl_write_int(writer, 1), SVL_MISMATCH);
    assert_status(svl_write_field(writer, "B"), SVL_MISMATCH);
    assert_status(svl_write_shape(writer, 1), SVL_MISMATCH);
    assert_ok(svl_write_field(writer, "A"));
    assert_status(svl_write_field(writer, "A"), SVL_INVALID);
    assert_status(svl_write_leave(writer), SVL_INVALID);
    assert_status(svl_write_float(writer, &real), SVL_MISMATCH);
    assert_status(svl_write_logic(writer, true), SVL_MISMATCH);
    assert_status(svl_write_string(writer, "", 0), SVL_MISMATCH);
    assert_status(svl_write_enum(writer, "A"), SVL_MISMATCH);
    assert_status(svl_write_enter(writer), SVL_MISMATCH);
    assert_status(svl_write_char(writer, 256), SVL_MISMATCH);
    ck_assert_str_eq(error.path, "A");
    assert_ok(svl_write_char(writer, 255));
    assert_status(svl_write_shape(writer, 0), SVL_INVALID);
    assert_status(svl_writer_finish(writer), SVL_INVALID);
    assert_ok(svl_write_leave(writer));
    assert_status(svl_write_leave(writer), SVL_INVALID);
    assert_ok(svl_writer_finish(writer));
    ck_assert_str_eq(BARE_VALUE(), "{\"A\":255}");
}
END_TEST

START_TEST(shape_0_leaves_the_choice_to_the_names)
{
    svl_writer *const writer = enter_writer(NULL, "c\nclass c A:int\nclass c B:int\n");
    assert_ok(svl_write_shape(writer, 0));
    assert_ok(svl_write_field(writer, "B"));
    assert_ok(svl_write_int(writer, 2));
    assert_ok(svl_write_leave(writer));
    assert_ok(svl_writer_finish(writer));
    ck_assert_str_eq(BARE_VALUE(), "{\"B\":2}");
}
END_TEST

START_TEST(a_value_that_could_not_be_completed_is_never_finished)
{
    svl_writer *writer = enter_writer(NULL, "[int]int\n");
    assert_status(svl_write_field(writer, "A"), SVL_INVALID);
    assert_ok(svl_write_int(writer, 1));
    assert_status(svl_write_leave(writer), SVL_MISMATCH);
    assert_ok(svl_write_int(writer, 2));
    assert_status(svl_write_leave(writer), SVL_INVALID);
    assert_status(svl_writer_finish(writer), SVL_INVALID);
    assert_status(svl_writer_open(&writer, NULL, NULL, &bytes, &arena, &error), SVL_INVALID);
    assert_status(svl_writer_open(&writer, NULL, "pet\n", &bytes, &arena, &error), SVL_DAMAGED);
    assert_status(svl_writer_open(&writer, &kinds_pet_descriptor, "int\n", &bytes, &arena, &error),
                  SVL_WRONG_TYPE);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("steps", (const TTest *[]){
                                 the_reader_gives_each_scalar_in_turn,
                                 a_read_that_does_not_fit_names_the_place_and_stays_there,
                                 a_payload_that_contradicts_its_layout_fails_at_its_path,
                                 a_hook_reads_a_retired_field_of_any_type,
                                 fields_in_any_order_give_what_generated_code_writes,
                                 a_write_that_does_not_fit_writes_nothing,
                                 shape_0_leaves_the_choice_to_the_names,
                                 a_value_that_could_not_be_completed_is_never_finished,
                                 NULL,
                             });
}
