/* An arena, a buffer and an error for each test, whose memory is counted. */
#ifndef TESTS_FIXTURE_H
#define TESTS_FIXTURE_H

#include "meter.h"
#include "records.h"
#include "status.h"
#include "suite.h"

extern struct meter meter;
extern svl_arena arena;
extern svl_buffer bytes;
extern svl_error error;

/* A suite with the fixture, which fails a test that leaves memory held. The list ends in NULL. */
Suite *suite_of(const char *name, const TTest *const *tests);

/* Saves with one generated type and loads with another. */
#define PASS(from_type, from, to_type, to)                                            \
    do {                                                                              \
        assert_ok(from_type##_serialize(from, &bytes, &error));                       \
        assert_ok(to_type##_deserialize(to, bytes.data, bytes.size, &arena, &error)); \
    } while (0)

#define LOAD(type, value) type##_deserialize(value, bytes.data, bytes.size, &arena, &error)

/* Forges a record in `bytes` from a string literal. */
#define FORGE(layout, payload) forge_record(&bytes, layout, payload, sizeof(payload) - 1)

#endif
