/* What `save show --salvage` prints always packs, and keeps what the damage did not touch. The
 * loops call what the command calls, since there are too many to start a process for each. */
#include <stdlib.h>

#include "project/schema_argument.h"
#include "saves/damage.h"
#include "saves/sample.h"
#include "support/dice.h"
#include "support/records.h"
#include "support/sandbox.h"
#include "support/suite.h"

#define SCHEMA " --schema \"$SOURCE_ROOT/tests/saves/salvage.verse\" "
#define TYPES " --schema \"$SOURCE_ROOT/tests/saves/types.verse\" "

static struct pool schema_pool;
static svl_buffer record;
static svl_buffer payload;

static void tear_down(void)
{
    pool_free(&schema_pool);
    svl_buffer_free(&record);
    svl_buffer_free(&payload);
    sandbox_leave();
}

static struct catalog open_catalog(const char *file, const char *type)
{
    struct report report = {.pool = &schema_pool};
    struct catalog catalog = {.chosen_name = type};
    const char *const path = pool_format(&schema_pool, "%s/tests/%s", getenv("SOURCE_ROOT"), file);
    ck_assert(catalog_fill(&catalog, schema_resolve(NULL, path, &report), &report));
    return catalog;
}

/* The save that packing the salvaged JSON gives. Its record is NULL if nothing was printed. */
static struct save salvage_and_pack(struct pool *pool, const struct save *damaged,
                                    const struct catalog *salvaging, const struct catalog *packing)
{
    struct text json = text_new(pool);
    if (!save_is_damaged(damaged) || !damage_salvage(damaged, salvaging, &json))
        return (struct save){0};
    struct save packed = {.record = (const uint8_t *)json.data, .size = json.size};
    save_open(pool, packing, &packed);
    if (packed.error.status != SVL_OK)
        ck_abort_msg("%s in %.3000s", error_spell(pool, &packed.error), json.data);
    return packed;
}

enum damage {
    ZEROED,
    ERASED,
    RANDOM,
    SMALL_NUMBERS, /* which pass for counts, flags and shapes */
    OVERWRITTEN,   /* by the block before it */
    REPEATED,
    REMOVED,
    CUT,
    DAMAGE_COUNT
};

/* Leaves a damaged copy in `record`, whose first `kept` bytes are whole. */
static void damage(svl_buffer sound, size_t kept, uint64_t seed)
{
    const enum damage kind = (enum damage)(seed % DAMAGE_COUNT);
    const size_t at = kept + dice_mix(seed, 0) % (sound.size - kept);
    const size_t wanted = 2 + dice_mix(seed, 1) % (4U << dice_mix(seed, 2) % 6);
    const size_t room = sound.size - at < at ? sound.size - at : at;
    const size_t size = wanted < room ? wanted : room;
    record.size = 0;
    add_repeated(&record, sound.data, at, 1);
    for (size_t i = 0; kind < OVERWRITTEN && i < size; i++) {
        const uint64_t random = dice_mix(seed, 3 + i);
        const uint64_t bytes[] = {0, 0xFF, random, random % 4 ? 0 : random / 4 % 4};
        add_number(&record, bytes[kind] & 0xFF, 1);
    }
    add_repeated(&record, sound.data + at - size, size, kind == OVERWRITTEN || kind == REPEATED);
    const size_t resume = kind == REPEATED ? at : at + size;
    add_repeated(&record, sound.data + resume, sound.size - resume, kind != CUT);
}

static const struct subject {
    const char *file;
    const char *type;
    bool loads_unaided; /* it needs no schema to salvage it so that it loads */
} subjects[] = {
    {"saves/salvage.verse", "farm", false},   {"saves/salvage.verse", "keyed", false},
    {"saves/salvage.verse", "Pets", false},   {"saves/salvage.verse", "Pairs", false},
    {"saves/salvage.verse", "spot", false},   {"core/kinds.verse", "everything", false},
    {"core/kinds.verse", "crate", false},     {"core/kinds.verse", "bare", false},
    {"saves/forms.verse", "oddities", false}, {"saves/types.verse", "camp", false},
    {"saves/types.verse", "chunk", true},     {"saves/types.verse", "branch", true},
};

START_TEST(whatever_is_salvaged_packs_and_loads)
{
    const struct catalog catalog = open_catalog(subjects[_i].file, subjects[_i].type);
    const struct catalog none = {0};
    svl_descriptor small = *catalog.chosen;
    small.limit = 8192;
    const struct type *const declared =
        catalog_declared_type(&schema_pool, &catalog, catalog.chosen);
    svl_buffer sound = pool_buffer(&schema_pool);
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct pool pool = {0};
        svl_error error;
        size_t size;
        if (seed % 100 == 0)
            ck_assert(sample_make(&schema_pool, &small, declared, seed, &sound, &error) == SVL_OK);
        /* Nothing need be salvaged once the layout is damaged, but what is must still pack. */
        const bool spares_layout = seed % 5 > 0;
        damage(sound, spares_layout ? catalog.chosen->prefix_size + 4 : 1,
               seed + 1000 * (uint64_t)_i);
        struct save damaged = {.record = record.data, .size = record.size};
        save_open(&pool, &none, &damaged);
        salvage_and_pack(&pool, &damaged, &none, &none);
        salvage_and_pack(&pool, &damaged, &catalog, &none);
        if (spares_layout && damaged.error.status != SVL_OK) {
            const struct save unaided = salvage_and_pack(&pool, &damaged, &none, &catalog);
            ck_assert(unaided.record);
            ck_assert(!subjects[_i].loads_unaided || save_load(&unaided, &size, NULL) == SVL_OK);
            const struct save packed = salvage_and_pack(&pool, &damaged, &catalog, &catalog);
            ck_assert(packed.record);
            if (save_load(&packed, &size, &error) != SVL_OK)
                ck_abort_msg("seed %d: %s", (int)seed, error_spell(&pool, &error));
        }
        pool_free(&pool);
    }
}
END_TEST

/* Writes bad.sav, whose checksum is too wrong to be mended. */
static void write_damaged(const char *layout, const void *bytes, size_t size)
{
    forge_record(&record, layout, bytes, size);
    memset(record.data + record.size - 4, 0, 4);
    write_bytes("bad.sav", record.data, record.size);
}

#define WRITE_DAMAGED(layout, bytes) write_damaged(layout, bytes, sizeof(bytes) - 1)

/* The value that the commands salvage from bad.sav and pack again. */
static const char *salvaged_value(const char *flags)
{
    return run_expecting(0,
                         "savelore save show --salvage bad.sav %s >salvaged.json && "
                         "savelore save pack salvaged.json %s -o packed.sav && "
                         "savelore save show packed.sav | jq -cj .value",
                         flags, flags)
        .out;
}

#define INT(byte) byte "\0\0\0\0\0\0\0"
#define COUNT(byte) byte "\0\0\0"

START_TEST(a_zeroed_block_in_a_map_loses_only_its_own_entries)
{
    WRITE_DAMAGED("c\nclass c Map:[int]int Last:int\n",
                  "\0" COUNT("\5") INT("\1") INT("\2") INT("\0") INT("\0") INT("\0") INT("\0")
                      INT("\0") INT("\3") INT("\4") INT("\5") INT("\6"));
    ck_assert_str_eq(salvaged_value(""), "{\"Map\":[[1,2],[0,3],[4,5]],\"Last\":6}");
    assert_contains(read_file("salvaged.json", NULL), "dropped for a repeated key: 2");
}
END_TEST

START_TEST(what_follows_a_wide_block_of_damage_is_found_again)
{
    enum {
        ENTRIES = 1000,
        ENTRY_BYTES = 4 + 8 + 8,
        BLOCK = 512
    };
    static const uint8_t fills[] = {0, 0xFF, 0x5A};
    for (size_t i = 0; i < 3 * sizeof fills; i++) {
        payload.size = 0;
        add_number(&payload, 0, 2);
        add_number(&payload, ENTRIES, 4);
        for (size_t entry = 0; entry < ENTRIES; entry++) {
            add_number(&payload, 8, 4);
            add_repeated(&payload, pool_format(&schema_pool, "item%04zu", entry), 8, 1);
            add_number(&payload, entry + 1, 8);
        }
        static const char rest[] = COUNT("\2") INT("\7") INT("\6") COUNT("\3") "Ada" INT("\5");
        add_repeated(&payload, rest, sizeof rest - 1, 1);
        memset(payload.data + BLOCK * (1 + 3 * i), fills[i % sizeof fills], BLOCK);
        write_damaged("hero\nclass hero Bag:bag Name:string Gold:int\n"
                      "class bag Items:[string]int Slots:[]int\n",
                      payload.data, payload.size);
        salvaged_value("");
        ck_assert_str_eq(run("jq -cj '.value | [.Bag.Slots, .Name, .Gold]' salvaged.json").out,
                         "[[7,6],\"Ada\",5]");
        const char *const whole = run("jq '.value.Bag.Items | if type == \"object\" then "
                                      "to_entries | map([.key, .value]) else . end | "
                                      "map(select(.[0] == \"item\" + (\"000\\(.[1] - 1)\" | "
                                      ".[-4:]))) | length' salvaged.json")
                                      .out;
        ck_assert_int_ge(strtol(whole, NULL, 10), ENTRIES - BLOCK / ENTRY_BYTES - 2);
    }
}
END_TEST

START_TEST(keys_repeat_if_a_game_would_take_them_for_the_same)
{
    WRITE_DAMAGED("[float]char\n", COUNT("\2") "\0\0\0\0\0\0\xF8\x7F"
                                               "a"
                                               "\1\0\0\0\0\0\xF8\xFF"
                                               "b");
    ck_assert_str_eq(salvaged_value(""), "[[\"NaN\",\"a\"]]");
    WRITE_DAMAGED("[e]char\nenum e A B\n", COUNT("\2") COUNT("\1") "a\x1A\x3E\x3D\xF2"
                                                                   "b");
    ck_assert_str_eq(salvaged_value(""), "[[\"B\",\"a\"]]");
    /* A key can be repeated in a record whose checksum is right. */
    forge_record(&record, "[string]char\n", COUNT("\2") COUNT("\1") "ka" COUNT("\1") "kb", 16);
    write_bytes("bad.sav", record.data, record.size);
    ck_assert_str_eq(salvaged_value(""), "{\"k\":\"a\"}");
}
END_TEST

START_TEST(reading_goes_on_after_nonsense_only_if_it_has_kept_its_place)
{
    static const char layout[] = "c\nclass c Flags:[]logic Mood:e Last:char\nenum e A B\n";
    WRITE_DAMAGED(layout, "\0" COUNT("\3") "\1\xFF\1"
                                           "\xFF\xFF\xFF\xFF"
                                           "z");
    ck_assert_str_eq(salvaged_value(""), "{\"Flags\":[true,false,true],\"Last\":\"z\"}");
    WRITE_DAMAGED(layout, "\0" COUNT("\3") "\1\xFF\1"
                                           "\xFF\xFF\xFF\xFF"
                                           "zz");
    ck_assert_str_eq(salvaged_value(""), "{\"Flags\":[true],\"Last\":\"z\"}");
}
END_TEST

START_TEST(a_half_read_value_is_completed)
{
    static const char spot[] =
        "spot\nstruct spot X:int Y:float Side:side\nenum side Left Right Middle\n";
    WRITE_DAMAGED(spot, INT("\5") "\1\2");
    ck_assert_str_eq(salvaged_value(""), "{\"X\":5,\"Y\":0,\"Side\":\"Left\"}");
    ck_assert_str_eq(salvaged_value(SCHEMA), "{\"X\":5,\"Y\":1,\"Side\":\"Left\"}");

    /* The version is the writer's, and only the schema knows that Name has no default. */
    WRITE_DAMAGED("pet\nclass pet @1 Name:string Fed:logic Version:int\n", "\0" COUNT("\x7F"));
    ck_assert_str_eq(salvaged_value(""), "{\"Version\":1}");
    ck_assert_str_eq(salvaged_value(SCHEMA), "{\"Name\":\"\",\"Version\":1}");
}
END_TEST

#define UINT16 "struct /Savelore/uint16 Low:char High:char\n"
#define FLOAT32 "struct /Savelore/float32 Bits:char32\n"

START_TEST(a_sized_value_is_kept_or_lost_whole)
{
    WRITE_DAMAGED("[]/Savelore/uint16\n" UINT16, COUNT("\2") "\1\1\7");
    ck_assert_str_eq(salvaged_value(""), "[257]");
    WRITE_DAMAGED(
        "sword\nstruct sword Damage:/Savelore/uint16 Heat:/Savelore/float32\n" UINT16 FLOAT32,
        "\1\1\7");
    ck_assert_str_eq(salvaged_value(""), "{\"Damage\":257,\"Heat\":0}");
    ck_assert_str_eq(salvaged_value(TYPES), "{\"Damage\":257,\"Heat\":1.5}");
    WRITE_DAMAGED("[/Savelore/float32]char\n" FLOAT32, COUNT("\2") "\0\0\xC0\x7Fx\1\0\xC0\xFFy");
    ck_assert_str_eq(salvaged_value(""), "[[\"NaN\",\"x\"]]");
}
END_TEST

START_TEST(a_union_always_keeps_one_variant)
{
    static const char layout[] = "c\nclass c Held:u Last:char\nclass u A:char\nclass u B:logic\n";
    WRITE_DAMAGED(layout, "\0\1\7z");
    ck_assert_str_eq(salvaged_value(""), "{\"Held\":{\"B\":false},\"Last\":\"z\"}");
    /* If the variant itself is lost, its payload is not passed off as that of another. */
    WRITE_DAMAGED(layout, "\0\7\1z");
    ck_assert_str_eq(salvaged_value(""), "{\"Last\":\"z\"}");
    WRITE_DAMAGED("[]u\ncarried\nclass u Only:int\n", COUNT("\2") "\0" INT("\5") "\0\6");
    ck_assert_str_eq(salvaged_value(""), "[{\"Only\":5},{}]");

    /* The first shape would never end. */
    WRITE_DAMAGED("tuple(char,u)\nclass u Pair:tuple(u,u)\nclass u Zero:tuple()\n", "a\7");
    ck_assert_str_eq(salvaged_value(""), "[\"a\",{\"Zero\":[]}]");
    assert_contains(read_file("salvaged.json", NULL), "set to zero or empty: 1");
}
END_TEST

START_TEST(a_value_at_the_limits_is_salvaged_within_them)
{
    add_repeated(&payload, "\0\1", 2, 1000);
    write_damaged("chain\nclass chain Next:?chain Pair:tuple(?int,int)\n", payload.data,
                  payload.size);
    run_expecting(0, "savelore save show --salvage bad.sav | savelore save pack - -o packed.sav");

    /* With no shape to spare, a lost field cannot be left out. */
    struct text layout = text_new(&schema_pool);
    text_add(&layout, "c\nclass c A:char B:string\n");
    for (int i = 1; i < 256; i++)
        text_format(&layout, "class c F%d:int\n", i);
    WRITE_DAMAGED(layout.data, "\0a" COUNT("\x7F"));
    ck_assert_str_eq(salvaged_value(""), "{\"A\":\"a\",\"B\":\"\"}");

    WRITE_DAMAGED("loop\nstruct loop Self:loop\n", "\0");
    ck_assert_str_eq(run_expecting(2, "savelore save show --salvage bad.sav").out, "");
}
END_TEST

START_TEST(a_changed_count_is_mended_in_a_record_of_any_size)
{
    add_number(&payload, 100000, 4);
    add_repeated(&payload, COUNT("\1") "x", 5, 100000);
    forge_record(&record, "[]string\n", payload.data, payload.size);
    write_bytes("sound.sav", record.data, record.size);
    record.data[record.size - 4 - (size_t)5 * 90000] ^= 0x7E;
    write_bytes("bad.sav", record.data, record.size);
    run_expecting(0, "savelore save show --salvage bad.sav | savelore save pack - -o - | "
                     "cmp - sound.sav");
}
END_TEST

START_TEST(any_changed_byte_of_a_store_file_is_mended)
{
    static const char *const roots[] = {"Binary", "Text"};
    const struct catalog none = {0};
    size_t size;
    size_t sound_size;
    run_expecting(0, "savelore save sample --type spot -o spot.sav" SCHEMA
                     "&& savelore save show spot.sav >spot.json && "
                     "savelore store put saves ada Binary spot.sav && "
                     "savelore store put saves ada Text spot.json");
    const char *const sound = read_file("spot.sav", &sound_size);
    const char *const file = read_file("saves/ada.save", &size);
    add_repeated(&record, file, size, 1);
    size_t mended = 0;
    for (size_t at = 0; at < size; at++) {
        struct pool pool = {0};
        struct report report = {.pool = &pool};
        /* One of these turns the file's magic into a record's. */
        record.data[at] ^= (uint8_t)(at == 3 ? 'F' ^ 'L' : 1 + dice_mix(1, at) % 255);
        write_bytes("@damaged.save", record.data, size);
        record.data[at] = (uint8_t)file[at];
        bool is_noticed = false;
        for (size_t i = 0; i < COUNT_OF(roots); i++) {
            struct saves saves;
            ck_assert(saves_read("@damaged.save", roots[i], &none, &saves, &report));
            struct save save = saves.items[0];
            is_noticed |= save.error.status != SVL_OK;
            if (save.error.status != SVL_OK)
                save = salvage_and_pack(&pool, &save, &none, &none);
            ck_assert_msg(save.record && save.size == sound_size &&
                              memcmp(save.record, sound, sound_size) == 0,
                          "byte %zu loses %s", at, roots[i]);
        }
        mended += is_noticed;
        pool_free(&pool);
    }
    ck_assert_uint_eq(mended, size);

    record.data[20] ^= 1;
    write_bytes("@damaged.save", record.data, size);
    assert_contains(run_expecting(2, "savelore save show @damaged.save").err,
                    "byte 20, in the file's head");
    run_expecting(0, "savelore save show --salvage @damaged.save --root Text | "
                     "savelore save pack - -o - | cmp - spot.sav");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("salvage");
    TCase *const test_case = tcase_create("salvage");
    tcase_add_checked_fixture(test_case, sandbox_enter, tear_down);
    tcase_add_loop_test(test_case, whatever_is_salvaged_packs_and_loads, 0, COUNT_OF(subjects));
    tcase_add_test(test_case, a_zeroed_block_in_a_map_loses_only_its_own_entries);
    tcase_add_test(test_case, what_follows_a_wide_block_of_damage_is_found_again);
    tcase_add_test(test_case, keys_repeat_if_a_game_would_take_them_for_the_same);
    tcase_add_test(test_case, reading_goes_on_after_nonsense_only_if_it_has_kept_its_place);
    tcase_add_test(test_case, a_half_read_value_is_completed);
    tcase_add_test(test_case, a_sized_value_is_kept_or_lost_whole);
    tcase_add_test(test_case, a_union_always_keeps_one_variant);
    tcase_add_test(test_case, a_value_at_the_limits_is_salvaged_within_them);
    tcase_add_test(test_case, a_changed_count_is_mended_in_a_record_of_any_size);
    tcase_add_test(test_case, any_changed_byte_of_a_store_file_is_mended);
    suite_add_tcase(suite, test_case);
    return suite;
}
