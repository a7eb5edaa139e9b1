/* The bytes of a record, and each way in which they can be wrong. */
#include <stdlib.h>

#include "kinds.h"
#include "support/fixture.h"

#define PET_LAYOUT "pet\nclass pet @2 Version:int Name:string Mood:mood\nenum mood Calm Rowdy\n"
#define TWO "\2\0\0\0\0\0\0\0"

START_TEST(a_record_is_as_the_manual_says)
{
    kinds_pet pet;
    svl_buffer saved = {0};
    assert_ok(kinds_pet_init(&pet, &arena));
    assert_ok(kinds_pet_serialize(&pet, &saved, &error));
    FORGE(PET_LAYOUT, "\0" TWO "\7\0\0\0Biscuit\1\0\0\0");
    ck_assert_uint_eq(saved.size, bytes.size);
    ck_assert_mem_eq(saved.data, bytes.data, bytes.size);
    ck_assert_uint_eq(kinds_pet_size(&pet), 24);
    svl_buffer_free(&saved);
}
END_TEST

START_TEST(a_root_need_not_be_a_class)
{
    kinds_Counters counters;
    kinds_Counters loaded;
    assert_ok(kinds_Counters_init(&counters, &arena));
    assert_ok(kinds_map_of_string_to_int_set(&counters, svl_string_view("laps"), 3, &arena));
    PASS(kinds_Counters, &counters, kinds_Counters, &loaded);
    ck_assert(loaded.count == 1 && loaded.items[0].value == 3);
    ck_assert_mem_eq(bytes.data + 12, "[string]int\n", 12);
}
END_TEST

/* Loads `bytes`, and checks that the failure left the value and the arena as they were. */
static void expect_refusal(svl_status status, const char *message)
{
    kinds_pet pet;
    kinds_pet before;
    memset(&pet, 0xAA, sizeof pet);
    memset(&before, 0xAA, sizeof before);
    const size_t taken = svl_arena_size(&arena);
    assert_status(LOAD(kinds_pet, &pet), status);
    assert_status(kinds_pet_deserialize(&pet, bytes.data, bytes.size, &arena, NULL), status);
    assert_contains(error.message, message);
    ck_assert_int_eq(error.status, status);
    ck_assert_mem_eq(&pet, &before, sizeof pet);
    ck_assert_uint_eq(svl_arena_size(&arena), taken);
}

START_TEST(other_files_are_told_apart_from_damage)
{
    expect_refusal(SVL_NOT_A_RECORD, "empty");
    assert_ok(svl_buffer_append(&bytes, "Dear diary, today I saved my game.", 34));
    expect_refusal(SVL_NOT_A_RECORD, "not a Savelore record");
    bytes.data[0] = '{';
    expect_refusal(SVL_NOT_A_RECORD, "JSON");

    kinds_note note;
    assert_ok(kinds_note_init(&note, &arena));
    assert_ok(kinds_note_serialize(&note, &bytes, &error));
    expect_refusal(SVL_WRONG_TYPE, "it holds note, not pet");
    FORGE("pet\nstruct pet\n", "\0");
    expect_refusal(SVL_WRONG_TYPE, "another kind of pet");
}
END_TEST

START_TEST(an_unknown_format_or_flag_is_newer_not_damaged)
{
    for (size_t byte = 4; byte < 8; byte++) {
        FORGE(PET_LAYOUT, "\0" TWO "\0\0\0\0\1\0\0\0");
        bytes.data[byte] += 4;
        expect_refusal(SVL_DAMAGED, "damaged");
        mend_checksum(bytes.data, bytes.size);
        expect_refusal(SVL_NEWER, "newer version");
    }
}
END_TEST

START_TEST(a_flag_of_an_optional_feature_is_named)
{
    FORGE(PET_LAYOUT, "\0" TWO "\0\0\0\0\1\0\0\0");
    bytes.data[6] = 1;
    mend_checksum(bytes.data, bytes.size);
    expect_refusal(SVL_NEWER, "compressed, and needs savelore-zstd");
    bytes.data[6] = 2;
    mend_checksum(bytes.data, bytes.size);
    expect_refusal(SVL_NEWER, "the root is paged");
}
END_TEST

START_TEST(a_record_cut_at_any_byte_is_truncated)
{
    kinds_everything value;
    assert_ok(kinds_everything_init(&value, &arena));
    assert_ok(kinds_everything_serialize(&value, &bytes, &error));
    for (size_t size = 1; size < bytes.size; size++) {
        svl_buffer cut = {malloc(size), size, size, {0}};
        memcpy(cut.data, bytes.data, size);
        assert_status(kinds_everything_deserialize(&value, cut.data, size, &arena, &error),
                      SVL_TRUNCATED);
        svl_buffer_free(&cut);
    }
    add_number(&bytes, 0, 1);
    assert_status(LOAD(kinds_everything, &value), SVL_DAMAGED);
}
END_TEST

START_TEST(a_payload_cut_at_any_byte_is_damaged_whatever_its_checksum)
{
    kinds_everything value;
    assert_ok(kinds_everything_init(&value, &arena));
    assert_ok(kinds_everything_serialize(&value, &bytes, &error));
    const size_t whole = kinds_everything_size(&value);
    const size_t start = bytes.size - 4 - whole;
    for (size_t size = 0; size < whole; size++) {
        svl_buffer cut = {malloc(start + size + 4), start - 4, start + size + 4, {0}};
        memcpy(cut.data, bytes.data, cut.capacity);
        add_number(&cut, size, 4);
        mend_checksum(cut.data, cut.capacity);
        assert_status(kinds_everything_deserialize(&value, cut.data, cut.capacity, &arena, &error),
                      SVL_DAMAGED);
        svl_buffer_free(&cut);
    }
}
END_TEST

START_TEST(no_flipped_bit_goes_unnoticed)
{
    kinds_pet pet;
    FORGE(PET_LAYOUT, "\0" TWO "\7\0\0\0Biscuit\1\0\0\0");
    for (size_t bit = 0; bit < bytes.size * 8; bit++) {
        bytes.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        const svl_status status = LOAD(kinds_pet, &pet);
        ck_assert_msg(status == SVL_DAMAGED || status == SVL_TRUNCATED, "bit %zu", bit);
        bytes.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}
END_TEST

START_TEST(a_payload_that_contradicts_its_layout_is_damaged_at_a_path)
{
    FORGE(PET_LAYOUT, "\1" TWO "\0\0\0\0\1\0\0\0");
    expect_refusal(SVL_DAMAGED, "shape");
    FORGE(PET_LAYOUT, "\0" TWO "\0\0\0\0\2\0\0\0");
    expect_refusal(SVL_DAMAGED, "an enum has a value");
    ck_assert_str_eq(error.path, "Mood");
    FORGE(PET_LAYOUT, "\0" TWO "\5\0\0\0\1\0\0\0");
    expect_refusal(SVL_DAMAGED, "a count is larger");
    ck_assert_str_eq(error.path, "Name");
    FORGE(PET_LAYOUT, "\0" TWO "\0\0\0\0\1\0\0\0\0");
    expect_refusal(SVL_DAMAGED, "goes on after");
    FORGE("pet\nclass pet Flags:[]tuple(char,logic)\n", "\0\2\0\0\0a\1b\2");
    expect_refusal(SVL_DAMAGED, "neither 0 nor 1");
    ck_assert_str_eq(error.path, "Flags[1][1]");

    kinds_Counters counters;
    FORGE("[string]int\n", "\2\0\0\0\1\0\0\0k" TWO "\1\0\0\0k" TWO);
    assert_status(LOAD(kinds_Counters, &counters), SVL_DAMAGED);
    assert_contains(error.message, "repeated key");
    ck_assert_str_eq(error.path, "[1]");
}
END_TEST

START_TEST(a_malformed_layout_is_damaged)
{
    static const char *const cases[][2] = {
        {"", "no proper end"},
        {"pet\nclass pet", "no proper end"},
        {"pet\n", "does not declare"},
        {"pet!\nclass pet\n", "stray"},
        {"pet\n\n\n\n", "too short"},
        {"pet\nunion pet\n", "no class, struct or enum"},
        {"pet\nclass \nclass pet\n", "missing name"},
        {"pet\nclass pet A\n", "stray or missing"},
        {"pet\nclass pet A:int A:int\n", "repeated"},
        {"pet\nclass pet A:[int\n", "stray or missing"},
        {"pet\nclass pet A:tuple(int\n", "stray or missing"},
        {"pet\nclass pet -\n", "missing name"},
        {"pet\nclass pet @x\n", "no number"},
        {"pet\nclass pet @9223372036854775808\n", "out of range"},
        {"pet\nclass pet\nenum pet\n", "declared twice"},
        {"pet\nclass pet\nstruct s\nstruct s\n", "declared twice"},
        {"pet\nclass pet\nenum e A\nenum e A\n", "repeated"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        FORGE(cases[i][0], "\0");
        expect_refusal(SVL_DAMAGED, cases[i][1]);
    }
}
END_TEST

START_TEST(a_layout_that_cannot_be_matched_names_the_field)
{
    kinds_bare bare;
    kinds_tag tag;
    FORGE("pet\nclass pet Name:[]char32\n", "\0\0\0\0\0");
    expect_refusal(SVL_MISMATCH, "pet.Name is []char32 in the record, but string in this build");
    FORGE("pet\nclass pet Mood:mood\nclass mood\n", "\0\0");
    expect_refusal(SVL_MISMATCH, "another kind of mood");

    FORGE("bare\nclass bare Number:int\n", "\0" TWO);
    assert_status(LOAD(kinds_bare, &bare), SVL_MISMATCH);
    assert_contains(error.message, "bare.Text is not in the record, and has no default");
    FORGE("tag\nstruct tag Size:int\n", TWO);
    assert_status(LOAD(kinds_tag, &tag), SVL_MISMATCH);
    ck_assert_str_eq(error.path, "Size");
    FORGE("tag\nstruct tag Side:side\nenum side Up Left\n", "\0\0\0\0");
    assert_status(LOAD(kinds_tag, &tag), SVL_MISMATCH);
    assert_contains(error.message, "the closed enum side has no value Up");

    kinds_everything value;
    static const char *const pairs[] = {"everything\nclass everything Pair:tuple(int)\n",
                                        "everything\nclass everything Pair:tuple(int,char)\n",
                                        "everything\nclass everything Cell:cel\nstruct cel\n"};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        FORGE(pairs[i], "\0" TWO);
        assert_status(LOAD(kinds_everything, &value), SVL_MISMATCH);
    }
}
END_TEST

START_TEST(a_version_needs_no_default_to_be_missing)
{
    kinds_ancient ancient = {.Version = 9};
    FORGE("ancient\nclass ancient\n", "\0");
    assert_ok(LOAD(kinds_ancient, &ancient));
    ck_assert_int_eq(ancient.Version, 0);
}
END_TEST

START_TEST(carried_enums_from_two_layouts_are_numbered_afresh)
{
    kinds_bag bag;
    kinds_bag loaded;
    FORGE("bag\nclass bag Tool:tool\nenum tool Rod Net\n", "\0\1\0\0\0");
    assert_ok(LOAD(kinds_bag, &bag));
    FORGE("bag\nclass bag Tool:tool\nenum tool Pick Rod\n", "\0\1\0\0\0");
    assert_ok(LOAD(kinds_bag, &loaded));
    assert_ok(kinds_array_of_bag_push(&bag.Inner, &loaded, &arena));
    PASS(kinds_bag, &bag, kinds_bag, &loaded);
    ck_assert(kinds_bag_equal(&loaded, &bag));
}
END_TEST

static svl_status drop_first(kinds_pet *pet, const svl_migration *migration)
{
    (void)pet;
    return svl_retired_drop(migration, "A") ? SVL_OK : SVL_FAILED;
}

START_TEST(instances_of_one_shape_may_come_to_carry_different_fields)
{
    const kinds_migrations hooks = {.pet = drop_first};
    kinds_everything value;
    kinds_everything loaded;
    FORGE("everything\nclass everything Pets:[]pet\nclass pet Version:int A:char B:char\n",
          "\0\2\0\0\0\0" TWO "ab\0\1\0\0\0\0\0\0\0cd");
    assert_ok(LOAD(kinds_everything, &value));
    assert_ok(kinds_everything_migrate(&value, &hooks, NULL, &arena, &error));
    PASS(kinds_everything, &value, kinds_everything, &loaded);
    ck_assert(kinds_everything_equal(&loaded, &value));
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("records", (const TTest *[]){
                                   a_record_is_as_the_manual_says,
                                   a_root_need_not_be_a_class,
                                   other_files_are_told_apart_from_damage,
                                   an_unknown_format_or_flag_is_newer_not_damaged,
                                   a_flag_of_an_optional_feature_is_named,
                                   a_record_cut_at_any_byte_is_truncated,
                                   a_payload_cut_at_any_byte_is_damaged_whatever_its_checksum,
                                   no_flipped_bit_goes_unnoticed,
                                   a_payload_that_contradicts_its_layout_is_damaged_at_a_path,
                                   a_malformed_layout_is_damaged,
                                   a_layout_that_cannot_be_matched_names_the_field,
                                   a_version_needs_no_default_to_be_missing,
                                   carried_enums_from_two_layouts_are_numbered_afresh,
                                   instances_of_one_shape_may_come_to_carry_different_fields,
                                   NULL,
                               });
}
