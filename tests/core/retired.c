/* What reading retired fields costs, and what becomes of a migration when such a read fails. */
#include <savelore/format.h>
#include <stdio.h>

#include "kinds.h"
#include "support/fixture.h"

enum {
    MANY = 2000
};

/* Loads `count` pets of version 0, each with retired fields, from a layout with `types` more lines.
 * The last of each pet's fields is an instance in a shape other than its first. */
static kinds_everything load_pets(size_t count, int types)
{
    static const char lines[] =
        "everything\nclass everything Pets:[]pet\n"
        "class pet HP:int Title:string Tag:tag Note:note\n"
        "struct tag Text:string Side:side\nenum side Left Right\nclass note\n"
        "carried\nclass note Title:string\n";
    static const char pet[] = "\0"
                              "\7\0\0\0\0\0\0\0"
                              "\3\0\0\0Sir"
                              "\0\0\0\0\1\0\0\0"
                              "\1\1\0\0\0x";
    svl_buffer layout = {0};
    svl_buffer payload = {0};
    add_repeated(&layout, lines, strlen(lines), 1);
    for (int i = 0; i < types; i++) {
        char line[32];
        add_repeated(&layout, line, (size_t)snprintf(line, sizeof line, "class other%d\n", i), 1);
    }
    add_number(&layout, 0, 1);
    add_number(&payload, 0, 1);
    add_number(&payload, count, 4);
    add_repeated(&payload, pet, sizeof pet - 1, count);
    forge_record(&bytes, (const char *)layout.data, payload.data, payload.size);
    svl_buffer_free(&layout);
    svl_buffer_free(&payload);
    kinds_everything value;
    assert_ok(LOAD(kinds_everything, &value));
    return value;
}

enum read {
    READ_INT,
    READ_STRING,
    READ_STRUCT,
    READ_CLASS,
    READ_BY_STEPS,
    READ_COUNT
};

static svl_status read_by_steps(const svl_migration *migration)
{
    svl_reader *reader;
    svl_reader *second;
    int64_t points = 0;
    svl_status status = svl_retired_open(migration, "Note", &reader);
    if (status == SVL_OK)
        status = svl_retired_open(migration, "HP", &second);
    if (status == SVL_OK)
        status = svl_read_enter(reader, NULL);
    if (status == SVL_OK)
        status = svl_read_find(reader, "Title");
    if (status == SVL_OK)
        status = svl_read_int(second, &points);
    return status == SVL_OK && points != 7 ? SVL_FAILED : status;
}

static svl_status read_one(const svl_migration *migration, enum read read)
{
    int64_t points;
    svl_string title;
    kinds_tag tag;
    kinds_note note;
    switch (read) {
    case READ_INT:
        return svl_retired_int(migration, "HP", &points);
    case READ_STRING:
        return svl_retired_string(migration, "Title", &title);
    case READ_STRUCT:
        return svl_retired_read(migration, "Tag", &kinds_tag_descriptor, &tag);
    case READ_CLASS:
        return svl_retired_read(migration, "Note", &kinds_note_descriptor, &note);
    default:
        return read_by_steps(migration);
    }
}

struct reading {
    enum read read;
    svl_status result; /* what the hook returns, whatever it has read */
    size_t failures;
};

static svl_status read_carelessly(kinds_pet *pet, const svl_migration *migration)
{
    struct reading *const reading = migration->user;
    (void)pet;
    reading->failures += read_one(migration, reading->read) != SVL_OK;
    return reading->result;
}

static const kinds_migrations careless = {.pet = read_carelessly};

START_TEST(a_read_takes_no_more_memory_than_what_it_gives)
{
    for (enum read read = 0; read < READ_COUNT; read++) {
        struct reading reading = {read, SVL_OK, 0};
        kinds_everything value = load_pets(MANY, 300);
        kinds_everything copy;
        const size_t loaded = svl_arena_size(&arena);
        assert_ok(kinds_everything_copy(&copy, &value, &arena));
        const size_t copied = svl_arena_size(&arena);
        assert_ok(kinds_everything_migrate(&value, &careless, &reading, &arena, &error));
        ck_assert(reading.failures == 0 && value.Pets.items[MANY - 1].Version == 2);
        /* Migrating makes one copy, and no read here gives more than a few bytes of text. */
        ck_assert_uint_lt(svl_arena_size(&arena) - copied, copied - loaded + (size_t)MANY * 12);
    }
}
END_TEST

/* Each allocation fails in turn as a fixed arena grows. */
static svl_status read_panel(kinds_pet *pet, const svl_migration *migration)
{
    kinds_panel panel;
    (void)pet;
    return svl_retired_read(migration, "Panel", &kinds_panel_descriptor, &panel);
}

START_TEST(a_read_leaves_no_program_in_the_arena)
{
    svl_buffer payload = {0};
    add_number(&payload, 0, 1);
    add_number(&payload, MANY, 4);
    add_repeated(&payload, "", 1, (size_t)MANY * (2 + 16 * 8));
    forge_record(&bytes,
                 "everything\nclass everything Pets:[]pet\nclass pet Panel:panel\n"
                 "class panel A:lamps B:lamps C:lamps D:lamps E:lamps F:lamps G:lamps H:lamps "
                 "I:lamps J:lamps K:lamps L:lamps M:lamps N:lamps O:lamps P:lamps\n"
                 "struct lamps Lit:tuple(logic,logic,logic,logic,logic,logic,logic,logic)\n",
                 payload.data, payload.size);
    svl_buffer_free(&payload);
    kinds_everything value;
    assert_ok(LOAD(kinds_everything, &value));
    const size_t loaded = svl_arena_size(&arena);
    const kinds_migrations hooks = {.pet = read_panel};
    assert_ok(kinds_everything_migrate(&value, &hooks, NULL, &arena, &error));
    ck_assert_int_eq(value.Pets.items[MANY - 1].Version, 2);
    /* Migrating makes one copy. */
    ck_assert_uint_lt(svl_arena_size(&arena), 2 * loaded + 8192);
}
END_TEST

START_TEST(running_out_of_memory_fails_the_migration_whatever_the_hook_returns)
{
    static unsigned char memory[1 << 16];
    const kinds_everything stored = load_pets(2, 0);
    for (int i = 0; i < 2 * READ_COUNT; i++) {
        size_t failed_reads = 0;
        svl_status status = SVL_NO_MEMORY;
        for (size_t size = 0; status != SVL_OK; size += 4) {
            struct reading reading = {(enum read)(i / 2), i % 2 ? SVL_RESET : SVL_OK, 0};
            svl_arena fixed = svl_arena_fixed(memory, size);
            kinds_everything value = stored;
            status = kinds_everything_migrate(&value, &careless, &reading, &fixed, &error);
            failed_reads += reading.failures;
            if (size == sizeof memory ||
                (status == SVL_OK ? reading.failures > 0
                                  : status != SVL_NO_MEMORY || value.Pets.items[0].Version != 0))
                ck_abort_msg("read %d with %zu bytes: %s", i / 2, size, svl_status_text(status));
        }
        ck_assert_uint_gt(failed_reads, 0);
    }
}
END_TEST

static svl_status read_crate(kinds_pet *pet, const svl_migration *migration)
{
    kinds_crate crate;
    int64_t points;
    (void)pet;
    *(svl_status *)migration->user =
        svl_retired_read(migration, "Crate", &kinds_crate_descriptor, &crate);
    /* A later answer must not hide the failure. */
    ck_assert_int_eq(svl_retired_int(migration, "HP", &points), SVL_NOT_FOUND);
    return SVL_OK;
}

START_TEST(damage_in_a_retired_field_fails_the_migration)
{
    const kinds_migrations hooks = {.pet = read_crate};
    svl_status read;
    kinds_pet pet;
    FORGE("pet\nclass pet Crate:crate\nclass crate Inner:[int]crate\n",
          "\0\0\2\0\0\0"
          "\1\0\0\0\0\0\0\0\0\0\0\0\0"
          "\1\0\0\0\0\0\0\0\0\0\0\0\0");
    assert_ok(LOAD(kinds_pet, &pet));
    assert_status(kinds_pet_migrate(&pet, &hooks, &read, &arena, &error), SVL_DAMAGED);
    assert_contains(error.message, "migrating pet from version 0 to 2: the record is damaged");
    ck_assert(read == SVL_DAMAGED && pet.Version == 0);
}
END_TEST

START_TEST(a_hook_may_probe_for_a_type)
{
    static const char *const layouts[] = {
        "pet\nclass pet Crate:tuple(char,char)\n",
        "pet\nclass pet Crate:crate\nclass crate Inner:char\n",
    };
    const kinds_migrations hooks = {.pet = read_crate};
    for (size_t i = 0; i < 2; i++) {
        svl_status read;
        kinds_pet pet;
        FORGE(layouts[i], "\0\0a");
        assert_ok(LOAD(kinds_pet, &pet));
        assert_ok(kinds_pet_migrate(&pet, &hooks, &read, &arena, &error));
        ck_assert(read == SVL_MISMATCH && pet.Version == 2);
    }
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("retired",
                    (const TTest *[]){
                        a_read_takes_no_more_memory_than_what_it_gives,
                        a_read_leaves_no_program_in_the_arena,
                        running_out_of_memory_fails_the_migration_whatever_the_hook_returns,
                        damage_in_a_retired_field_fails_the_migration,
                        a_hook_may_probe_for_a_type,
                        NULL,
                    });
}
