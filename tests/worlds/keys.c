/* The names that keys are stored under. */
#include <math.h>
#include <stdio.h>

#include "store/base/entry_key.h"
#include "store/base/saved.h"
#include "world.h"

static const struct {
    paged_spot key;
    const char *name;
} spots[] = {
    {{.Name = {"", 0}}, "@Signs[,#80227661,0,0,#0,0]"},
    {{{"a,b]%\n'--", 9}, paged_layer_Sky, -128, UINT64_MAX, -0.0, true},
     "@Signs[a%2cb%5d%25%0a'--,#9dc85fbc,-128,18446744073709551615,#8000000000000000,1]"},
    {{{"城\0\xFF", 5}, 0x80000005U, 127, 1, 1.5, false},
     "@Signs[城%00%ff,#80000005,127,1,#3ff8000000000000,0]"},
    {{.Name = {"%41", 3}, .Height = NAN}, "@Signs[%2541,#80227661,0,0,#ffffffffffffffff,0]"},
};

enum {
    SPOT_COUNT = sizeof spots / sizeof *spots
};

static svl_saved stored(const char *name)
{
    svl_saved saved;
    assert_ok(backend()->read(backend()->self, &(svl_address){"", "hero", ""}, name, &saved, &arena,
                              &error));
    return saved;
}

START_TEST(every_key_has_one_fixed_name_and_is_listed_as_it_was)
{
    begin(_i);
    svl_owner *hero = join("hero");
    for (size_t i = 0; i < SPOT_COUNT; i++)
        assert_ok(paged_Signs_set(hero, &spots[i].key, svl_string_view(spots[i].name), &error));
    set_ore(hero, INT64_MIN, 1);
    assert_ok(svl_leave(hero, &error));
    for (size_t i = 0; i < SPOT_COUNT; i++)
        ck_assert_msg(stored(spots[i].name).count == 1, "no %s", spots[i].name);
    ck_assert_uint_eq(stored("@Chunks[-9223372036854775808]").count, 1);

    hero = join("hero");
    paged_spot *keys = NULL;
    size_t count = 0;
    assert_ok(paged_Signs_keys(hero, &keys, &count, &arena, &error));
    ck_assert_uint_eq(count, SPOT_COUNT);
    for (size_t i = 0; i < count; i++) {
        const svl_string *text = NULL;
        assert_ok(paged_Signs_get(hero, &keys[i], &text, &error));
        size_t at = 0;
        while (strcmp(spots[at].name, text->data) != 0)
            at++;
        ck_assert(paged_spot_equal(&keys[i], &spots[at].key));
    }
    paged_spot other_nan = spots[SPOT_COUNT - 1].key;
    other_nan.Height = -other_nan.Height;
    ck_assert_ptr_nonnull(paged_Signs_find(hero, &other_nan));
}
END_TEST

/* The two longest keys differ only past the part that their names keep. */
START_TEST(a_key_of_any_length_is_stored_and_listed)
{
    static char text[6000];
    const size_t fits = SVL_MAX_NAME_BYTES - strlen(spots[0].name);
    const size_t sizes[] = {fits, fits + 1, sizeof text - 1, sizeof text};
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = "城"[i % 3];
    memset(text + 474, 'x', 100);
    begin(_i);
    svl_owner *hero = join("hero");
    for (size_t i = 0; i < 4; i++)
        assert_ok(paged_Signs_set(hero, &(paged_spot){.Name = {text, sizes[i]}},
                                  (svl_string){text, i}, &error));
    for (int round = 0; round < 2; round++) {
        paged_spot *keys = NULL;
        size_t count = 0;
        size_t seen = 0;
        assert_ok(paged_Signs_keys(hero, &keys, &count, &arena, &error));
        ck_assert_uint_eq(count, 4);
        for (size_t i = 0; i < count; i++) {
            const svl_string *found = NULL;
            assert_ok(paged_Signs_get(hero, &keys[i], &found, &error));
            ck_assert_uint_eq(keys[i].Name.size, sizes[found->size]);
            seen |= (size_t)1 << found->size;
        }
        ck_assert_uint_eq(seen, 15);
        assert_ok(svl_leave(hero, &error));
        hero = join("hero");
    }
    char name[SVL_MAX_NAME_BYTES + 1];
    snprintf(name, sizeof name, "@Signs[%.471s%%%%554eac93254eb9cb3ae0ae25]", text);
    ck_assert_uint_eq(stored(name).count, 1);
    assert_status(paged_Signs_remove(hero, &(paged_spot){.Layer = 2}, &error), SVL_INVALID);
}
END_TEST

START_TEST(a_long_key_needs_a_root_name_of_at_most_478_bytes)
{
    char text[480] = "";
    memset(text, 'r', 479);
    const svl_root *signs = paged_schema.roots;
    while (strcmp(signs->name, "Signs") != 0)
        signs++;
    svl_root root = *signs;
    const paged_spot key = {.Name = {text, 100}};
    svl_name_text name;
    begin(_i);
    root.name = text + 1;
    assert_ok(svl_entry_name_spell(name, &root, &key, &error));
    ck_assert_uint_eq(svl_entry_root_size(name), 478);
    root.name = text;
    assert_status(svl_entry_name_spell(name, &root, &key, &error), SVL_TOO_LARGE);
}
END_TEST

START_TEST(a_name_that_no_key_has_and_a_record_of_another_key_are_damage)
{
    static const char *const names[] = {"@Chunks[01]",  "@Chunks[]",
                                        "@Chunks[1,2]", "@Chunks[",
                                        "@Chunks[%%]",  "@Chunks[99999999999999999999]"};
    begin(_i);
    build_world("hero", 1, 0);
    const svl_saved first = stored("@Chunks[1]");
    svl_blob blob = *first.blobs;
    const svl_commit commit = {&first.head.id, NULL, false, {first.head, &blob, 1}};
    const svl_address address = {"", "hero", ""};
    svl_owner *const hero = join("hero");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        int64_t *keys = NULL;
        size_t count = 0;
        blob = (svl_blob){names[i], first.blobs->data, first.blobs->size};
        assert_ok(backend()->write(backend()->self, &address, &commit, &error));
        const svl_status status = paged_Chunks_keys(hero, &keys, &count, &arena, &error);
        /* The bare prefix is outside the range of the root's names. */
        assert_status(status, strcmp(names[i], "@Chunks[") == 0 ? SVL_OK : SVL_DAMAGED);
        blob.data = NULL;
        assert_ok(backend()->write(backend()->self, &address, &commit, &error));
    }
    blob = (svl_blob){"@Chunks[2]", first.blobs->data, first.blobs->size};
    assert_ok(backend()->write(backend()->self, &address, &commit, &error));
    ck_assert_int_eq(ore_at(hero, 2), DAMAGED);
    ck_assert_str_eq(error.message, "Chunks[2]: its record does not hold just this key");
}
END_TEST

TCase *keys_case(void)
{
    TCase *const tests = play_case("keys");
    ADD(every_key_has_one_fixed_name_and_is_listed_as_it_was);
    ADD(a_key_of_any_length_is_stored_and_listed);
    ADD(a_long_key_needs_a_root_name_of_at_most_478_bytes);
    ADD(a_name_that_no_key_has_and_a_record_of_another_key_are_damage);
    return tests;
}
