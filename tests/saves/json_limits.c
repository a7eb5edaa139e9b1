/* JSON at each limit and past it, and with each allocation failed in turn. */
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>

#include "helpers.h"
#include "kinds.h"

/* Returns `middle` with `count` copies of `open` before it, and as many of `close` after it. */
static const char *nest(const char *open, const char *middle, const char *close, size_t count)
{
    bytes.size = 0;
    add_repeated(&bytes, open, strlen(open), count);
    add_repeated(&bytes, middle, strlen(middle), 1);
    add_repeated(&bytes, close, strlen(close), count);
    svl_string text;
    assert_ok(svl_string_set_bytes(&text, bytes.data, bytes.size, &arena));
    return text.data;
}

static svl_status pack(const svl_descriptor *descriptor, const char *json)
{
    return svl_json_to_record(descriptor, json, strlen(json), &bytes, &error);
}

START_TEST(the_depth_limit_holds_from_both_sides)
{
    /* Each instance is two levels, with the container that its innermost default has. */
    static const struct {
        const svl_descriptor *descriptor;
        const char *open;
        const char *close;
    } forms[] = {
        {&kinds_bag_descriptor, "{\"Inner\":[", "]}"},
        {&kinds_crate_descriptor, "{\"Inner\":[[1,", "]]}"},
        {&kinds_chain_descriptor, "{\"Next\":", "}"},
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const svl_descriptor *const descriptor = forms[i].descriptor;
        const char *const open = forms[i].open;
        const char *const close = forms[i].close;
        assert_ok(pack(descriptor, nest(open, "{}", close, SVL_MAX_DEPTH / 2 - 1)));
        assert_packs_the_same(NULL, DOCUMENT());
        assert_status(pack(descriptor, nest(open, "{}", close, SVL_MAX_DEPTH / 2)), SVL_TOO_DEEP);
        assert_status(pack(descriptor, nest(open, "{}", close, 100000)), SVL_TOO_DEEP);
        assert_contains(error.message, "depth");
    }
}
END_TEST

START_TEST(a_record_that_is_too_deep_is_not_printed)
{
    svl_buffer payload = {0};
    add_repeated(&payload, "\0\1", 2, SVL_MAX_DEPTH / 2);
    add_repeated(&payload, "\0\0", 2, 1);
    forge_record(&bytes, "chain\nclass chain Next:?chain\n", payload.data, payload.size);
    assert_status(svl_json_from_record(bytes.data, bytes.size, NULL, &payload, &error),
                  SVL_TOO_DEEP);
    svl_buffer_free(&payload);
}
END_TEST

START_TEST(the_record_limit_stops_saving_and_not_loading)
{
    kinds_note note;
    assert_ok(kinds_note_init(&note, &arena));
    const size_t room = kinds_note_descriptor.limit - kinds_note_size(&note);
    note.Title = svl_string_view(nest("x", "", "", room));
    assert_ok(svl_json_serialize(&kinds_note_descriptor, &note, &bytes, &error));
    const char *const longer = replaced((const char *)bytes.data, "\"xx", "\"xxx");
    assert_ok(LOAD_JSON(kinds_note, &note, longer));
    assert_status(svl_json_serialize(&kinds_note_descriptor, &note, &bytes, &error), SVL_TOO_LARGE);
    ck_assert(strcmp(error.path, "Title") == 0 && bytes.size == 0);
}
END_TEST

START_TEST(a_large_default_in_many_instances_is_refused_within_the_budget)
{
    /* A low limit leaves the least room for growth, which is 256 MiB. */
    svl_descriptor lowered = kinds_book_descriptor;
    lowered.limit = 100;
    assert_ok(pack(&lowered, replaced("{\"Pages\":[@{}]}", "@", nest("{},", "", "", 20000))));
    const char *const json = replaced("{\"Pages\":[@{}]}", "@", nest("{},", "", "", 1000000));
    assert_status(pack(&lowered, json), SVL_TOO_LARGE);
    assert_contains(error.message, "memory");
    ck_assert_uint_lt(bytes.capacity, 700 << 20);
}
END_TEST

/* An array of one-field instances whose name is long: a small record, and JSON of any size. */
static svl_status print_long_names(size_t count, svl_buffer *json)
{
    svl_buffer payload = {0};
    const char *const layout = replaced("[]s\nstruct s @:logic\n", "@", nest("n", "", "", 1 << 20));
    add_number(&payload, count, 4);
    add_repeated(&payload, "\1", 1, count);
    forge_record(&bytes, layout, payload.data, payload.size);
    svl_buffer_free(&payload);
    return svl_json_from_record(bytes.data, bytes.size, NULL, json, &error);
}

START_TEST(the_text_limit_holds_from_both_sides)
{
    svl_buffer json = {0};
    assert_ok(print_long_names(254, &json));
    ck_assert_uint_gt(json.size, SVL_MAX_JSON_BYTES - (1 << 20));
    assert_status(print_long_names(255, &json), SVL_TOO_LARGE);

    /* The zero byte is found only in a text that is not too long to look at. */
    char *const text = (char *)json.data;
    ck_assert_uint_gt(json.capacity, SVL_MAX_JSON_BYTES);
    text[2] = '\0';
    assert_status(svl_json_to_record(NULL, text, SVL_MAX_JSON_BYTES, &bytes, &error), SVL_DAMAGED);
    assert_status(svl_json_to_record(NULL, text, SVL_MAX_JSON_BYTES + 1, &bytes, &error),
                  SVL_TOO_LARGE);
    svl_buffer_free(&json);
}
END_TEST

/* Instances that each leave out another set of a class's fields. */
static svl_status pack_subsets(unsigned count)
{
    const char *json =
        "{\"$savelore\":{\"format\":1,\"layout\":[\"[]c\",\"class c A:int B:int C:int D:int E:int "
        "F:int G:int H:int I:int\"]},\"value\":[@{}]}";
    for (unsigned set = 1; set < count; set++) {
        char instance[100] = "";
        for (unsigned i = 0; i < 9; i++)
            if (set >> i & 1)
                sprintf(instance + strlen(instance), "%c\"%c\":0", *instance ? ',' : '{', 'A' + i);
        json = replaced(json, "@", replaced("#},@", "#", instance));
    }
    return pack(NULL, replaced(json, "@", ""));
}

START_TEST(the_limit_on_shapes_holds_from_both_sides)
{
    assert_ok(pack_subsets(255));
    assert_packs_the_same(NULL, DOCUMENT());
    assert_status(pack_subsets(256), SVL_TOO_LARGE);
}
END_TEST

/* Another build's layout, with fields out of order, left out, unknown and in disguise. */
static const char edited[] =
    "{\"$savelore\":{\"format\":1,\"layout\":[\"everything\",\"class everything Float:float "
    "Pets:[]pet Names:[int]string More:mood\",\"class pet @1 Version:int Name:string Age:int\","
    "\"enum mood Calm\",\"carried\",\"class pet Age:int Name:string\"]},\"value\":{\"More\":"
    "\"Calm\",\"Names\":[[1,[200]]],\"Float\":-0,\"Pets\":[{},{\"Name\":\"\",\"Age\":3}]}}";

/* Returns whether the allocation that was to fail was reached. */
static bool try_with_failure(const char *json, const char *expected, size_t which)
{
    static const kinds_everything untouched = {.Int = 99};
    kinds_everything value = untouched;
    meter = (struct meter){.fail_at = which};
    svl_status status = LOAD_JSON(kinds_everything, &value, json);
    ck_assert((status == SVL_OK) == (value.Int != untouched.Int));
    if (status == SVL_OK)
        status = svl_json_serialize(&kinds_everything_descriptor, &value, &bytes, &error);
    const bool has_failed = meter.calls >= which;
    /* The converter takes over from generated code that ran out, so a failure may be survived. */
    if (status == SVL_OK)
        ck_assert_str_eq((const char *)bytes.data, expected);
    else
        ck_assert(has_failed && status == SVL_NO_MEMORY && error.status == status && !bytes.size);
    svl_arena_free(&arena);
    svl_buffer_free(&bytes);
    ck_assert_uint_eq(meter.held, 0);
    return has_failed;
}

START_TEST(each_allocation_can_fail)
{
    const char *const texts[] = {edited, "{\"Tags\":[{\"Side\":\"Left\"}],\"Int\":1}"};
    for (size_t i = 0; i < 2; i++) {
        kinds_everything value;
        svl_buffer expected = {0};
        size_t which = 1;
        assert_ok(LOAD_JSON(kinds_everything, &value, texts[i]));
        assert_ok(svl_json_serialize(&kinds_everything_descriptor, &value, &expected, &error));
        svl_arena_free(&arena);
        while (try_with_failure(texts[i], (const char *)expected.data, which))
            which++;
        svl_buffer_free(&expected);
        meter.fail_at = 0;
        ck_assert_uint_gt(which, 10);
    }
}
END_TEST

/* An arena takes memory in blocks, so it is by shrinking a fixed one that each use of it fails. */
START_TEST(a_fixed_arena_of_any_size_loads_or_is_left_empty)
{
    static unsigned char memory[1 << 17];
    svl_status status = SVL_NO_MEMORY;
    for (size_t size = 0; status == SVL_NO_MEMORY && size < sizeof memory; size += 16) {
        svl_arena fixed = svl_arena_fixed(memory, size);
        kinds_everything value;
        status = svl_json_deserialize(&kinds_everything_descriptor, &value, edited, strlen(edited),
                                      &fixed, &error);
        if (status != SVL_OK && svl_arena_size(&fixed) != 0)
            ck_abort_msg("an arena of %zu bytes was left with some taken", size);
    }
    assert_ok(status);
}
END_TEST

static size_t mallocs_left;

static void *failing_malloc(size_t size)
{
    if (mallocs_left-- != 0)
        return malloc(size);
    errno = ENOMEM;
    return NULL;
}

/* The tokens are short, since jansson does not notice when its buffer for one fails to grow. */
START_TEST(each_allocation_of_the_parser_can_fail)
{
    svl_status status = SVL_NO_MEMORY;
    size_t which = 0;
    json_set_alloc_funcs(failing_malloc, free);
    for (; status == SVL_NO_MEMORY; which++) {
        mallocs_left = which;
        status = pack(&kinds_everything_descriptor, "{\"Pair\":[1,\"a\"],\"Float\":-0}");
    }
    json_set_alloc_funcs(malloc, free);
    assert_ok(status);
    ck_assert_uint_gt(which, 10);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("limits", (const TTest *[]){
                                  the_depth_limit_holds_from_both_sides,
                                  a_record_that_is_too_deep_is_not_printed,
                                  the_record_limit_stops_saving_and_not_loading,
                                  a_large_default_in_many_instances_is_refused_within_the_budget,
                                  the_text_limit_holds_from_both_sides,
                                  the_limit_on_shapes_holds_from_both_sides,
                                  each_allocation_can_fail,
                                  a_fixed_arena_of_any_size_loads_or_is_left_empty,
                                  each_allocation_of_the_parser_can_fail,
                                  NULL,
                              });
}
