/* Short ways to pass JSON to and from the fixture's buffer. */
#ifndef TESTS_SAVES_HELPERS_H
#define TESTS_SAVES_HELPERS_H

#include <savelore/internal/tables.h>
#include <savelore/json.h>
#include <stdio.h>

#include "support/fixture.h"

#define LOAD_JSON(type, value, text) \
    svl_json_deserialize(&type##_descriptor, value, text, strlen(text), &arena, &error)

/* The record in `bytes` as JSON, which lasts as long as the arena. */
static inline char *json_with(svl_json_options options)
{
    svl_buffer json = {0};
    svl_string kept;
    assert_ok(svl_json_from_record(bytes.data, bytes.size, &options, &json, &error));
    ck_assert_uint_eq(strlen((const char *)json.data), json.size);
    assert_ok(svl_string_set_bytes(&kept, json.data, json.size, &arena));
    svl_buffer_free(&json);
    return kept.data;
}

#define DOCUMENT() json_with((svl_json_options){0})
#define BARE_VALUE() json_with((svl_json_options){.compact = true, .bare = true})

/* Checks that the text gives the very record that `bytes` holds. `descriptor` may be NULL. */
static inline void assert_packs_the_same(const svl_descriptor *descriptor, const char *json)
{
    svl_buffer record = {0};
    assert_ok(svl_json_to_record(descriptor, json, strlen(json), &record, &error));
    ck_assert_msg(record.size == bytes.size && memcmp(record.data, bytes.data, bytes.size) == 0,
                  "other bytes from %.1500s", json);
    svl_buffer_free(&record);
}

/* The text with the first `old` replaced. */
static inline char *replaced(const char *text, const char *old, const char *replacement)
{
    const char *const found = strstr(text, old);
    ck_assert_msg(found, "no %s in %.1500s", old, text);
    const size_t size = strlen(text) + strlen(replacement) + 1;
    char *const result = svl_arena_allocate(&arena, size);
    snprintf(result, size, "%.*s%s%s", (int)(found - text), text, replacement, found + strlen(old));
    return result;
}

#endif
