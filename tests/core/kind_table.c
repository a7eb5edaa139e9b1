/* The table of kinds agrees with svl_type_kind, and with real records. */
#include <string.h>

#include "core/record/layout.h"
#include "support/fixture.h"

/* A new kind does not compile until it has a sample, and the tests then ask for its row. */
#pragma GCC diagnostic error "-Wswitch"

/* The smallest value of a kind, whose payload is all zeros. */
struct sample {
    const char *spelling;
    const char *layout;
    size_t size;      /* of the payload */
    size_t contained; /* the bytes of that which belong to a member */
    unsigned category;
    svl_kind public_kind;
};

#define SIZED(name, fields, size, category, kind)                                    \
    (struct sample)                                                                  \
    {                                                                                \
        name, "/Savelore/" name "\nstruct /Savelore/" name " " fields "\n", size, 0, \
            (category) | SVL_SIZED, kind                                             \
    }

static struct sample sample_of(svl_type_kind kind)
{
    switch (kind) {
    case SVL_TYPE_INT:
        return (struct sample){"int", "int\n", 8, 0, SVL_CATEGORY_FIXED, SVL_KIND_INT};
    case SVL_TYPE_FLOAT:
        return (struct sample){"float", "float\n", 8, 0, SVL_CATEGORY_FIXED, SVL_KIND_FLOAT};
    case SVL_TYPE_LOGIC:
        return (struct sample){"logic", "logic\n", 1, 0, SVL_CATEGORY_FIXED, SVL_KIND_LOGIC};
    case SVL_TYPE_CHAR:
        return (struct sample){"char", "char\n", 1, 0, SVL_CATEGORY_FIXED, SVL_KIND_CHAR};
    case SVL_TYPE_CHAR32:
        return (struct sample){"char32", "char32\n", 4, 0, SVL_CATEGORY_FIXED, SVL_KIND_CHAR32};
    case SVL_TYPE_STRING:
        return (struct sample){"string", "string\n", 4, 0, SVL_CATEGORY_STRING, SVL_KIND_STRING};
    case SVL_TYPE_ENUM:
        return (struct sample){"enum", "e\nenum e A\n", 4, 0, SVL_CATEGORY_ENUM, SVL_KIND_ENUM};
    case SVL_TYPE_OPTION:
        return (struct sample){"option", "?int\n", 1, 0, SVL_CATEGORY_CONTAINER, SVL_KIND_OPTION};
    case SVL_TYPE_ARRAY:
        return (struct sample){"array", "[]int\n", 4, 0, SVL_CATEGORY_CONTAINER, SVL_KIND_ARRAY};
    case SVL_TYPE_MAP:
        return (struct sample){"map", "[int]int\n", 4, 0, SVL_CATEGORY_CONTAINER, SVL_KIND_MAP};
    case SVL_TYPE_TUPLE:
        return (struct sample){"tuple", "tuple(int)\n", 8, 8, SVL_CATEGORY_TUPLE, SVL_KIND_TUPLE};
    case SVL_TYPE_STRUCT:
        return (struct sample){"struct", "s\nstruct s A:int\n", 8,
                               8,        SVL_CATEGORY_OBJECT,   SVL_KIND_STRUCT};
    case SVL_TYPE_CLASS:
        return (struct sample){"class", "c\nclass c A:int\n", 9,
                               8,       SVL_CATEGORY_OBJECT,  SVL_KIND_CLASS};
    case SVL_TYPE_UNION:
        return (struct sample){
            "union",       "u\nclass u A:int\nclass u B:logic\n", 9, 8, SVL_CATEGORY_UNION,
            SVL_KIND_CLASS};
    case SVL_TYPE_INT8:
        return SIZED("int8", "Bits:char", 1, SVL_CATEGORY_FIXED, SVL_KIND_INT);
    case SVL_TYPE_INT16:
        return SIZED("int16", "Low:char High:char", 2, SVL_CATEGORY_FIXED, SVL_KIND_INT);
    case SVL_TYPE_INT32:
        return SIZED("int32", "Bits:char32", 4, SVL_CATEGORY_FIXED, SVL_KIND_INT);
    case SVL_TYPE_UINT8:
        return SIZED("uint8", "Bits:char", 1, SVL_CATEGORY_FIXED, SVL_KIND_INT);
    case SVL_TYPE_UINT16:
        return SIZED("uint16", "Low:char High:char", 2, SVL_CATEGORY_FIXED, SVL_KIND_INT);
    case SVL_TYPE_UINT32:
        return SIZED("uint32", "Bits:char32", 4, SVL_CATEGORY_FIXED, SVL_KIND_INT);
    case SVL_TYPE_UINT64:
        return SIZED("uint64", "Bits:int", 8, SVL_CATEGORY_FIXED, SVL_KIND_INT);
    case SVL_TYPE_FLOAT32:
        return SIZED("float32", "Bits:char32", 4, SVL_CATEGORY_FIXED, SVL_KIND_FLOAT);
    case SVL_TYPE_BYTES:
        return SIZED("bytes", "Data:string", 4, SVL_CATEGORY_STRING, SVL_KIND_STRING);
    }
    return (struct sample){0};
}

START_TEST(each_kind_has_a_row_and_each_row_a_kind)
{
    for (size_t kind = 0; kind <= UINT8_MAX; kind++) {
        const struct sample sample = sample_of((svl_type_kind)kind);
        ck_assert_msg((sample.spelling != NULL) == (kind < svl_kind_count), "kind %zu", kind);
        if (!sample.spelling)
            continue;
        ck_assert_str_eq(svl_kinds[kind].spelling, sample.spelling);
        ck_assert_uint_eq(svl_kinds[kind].width, sample.size - sample.contained);
        ck_assert_uint_eq(svl_kinds[kind].category, sample.category);
        ck_assert_int_eq(svl_kinds[kind].public_kind, sample.public_kind);
    }
}
END_TEST

START_TEST(each_scalar_has_a_type_table)
{
    for (uint32_t kind = 0; kind < svl_kind_count; kind++) {
        const svl_type *const type = svl_scalar_type(kind);
        const bool is_fixed = svl_kind_is(kind, SVL_CATEGORY_FIXED);
        if (svl_is_sized(kind)) {
            ck_assert_ptr_null(svl_scalar_named(svl_kinds[kind].spelling));
            ck_assert_uint_eq(svl_sized_named(svl_sized_name(kind)), kind);
            continue;
        }
        ck_assert(!type || type == &svl_scalar_types[kind]);
        ck_assert_msg((type != NULL) == svl_is_scalar(kind), "%s", svl_kinds[kind].spelling);
        ck_assert_ptr_eq(svl_scalar_named(svl_kinds[kind].spelling), type);
        ck_assert_int_eq(type && type->flags & SVL_FLAG_FLAT, is_fixed);
        ck_assert(!is_fixed || (type && type->size == svl_kinds[kind].width));
    }
}
END_TEST

static svl_reader *open_zeros(const char *layout, size_t size)
{
    static const uint8_t zeros[16];
    svl_reader *reader;
    forge_record(&bytes, layout, zeros, size);
    assert_ok(svl_reader_open(&reader, bytes.data, bytes.size, &arena, &error));
    return reader;
}

START_TEST(a_record_of_each_kind_reads_as_its_row_says)
{
    for (uint32_t kind = 0; kind < svl_kind_count; kind++) {
        const struct sample sample = sample_of((svl_type_kind)kind);
        const size_t size = svl_kinds[kind].width + sample.contained;
        const svl_layout *layout;
        assert_ok(svl_layout_parse(sample.layout, strlen(sample.layout), &layout, &arena, &error));
        ck_assert_uint_eq(svl_value_kind(layout->root),
                          kind == SVL_TYPE_UNION ? SVL_TYPE_CLASS : kind);

        assert_status(svl_read_skip(open_zeros(sample.layout, size - 1)), SVL_DAMAGED);
        assert_ok(svl_read_skip(open_zeros(sample.layout, size)));
        assert_status(svl_read_skip(open_zeros(sample.layout, size + 1)), SVL_DAMAGED);

        svl_reader *const reader = open_zeros(sample.layout, size);
        const svl_next next = svl_reader_peek(reader);
        const bool is_sized = svl_is_sized(kind);
        ck_assert_int_eq(next.kind, is_sized ? SVL_KIND_STRUCT : sample.public_kind);
        ck_assert_int_eq(svl_sized_kind(next.type_name),
                         is_sized ? sample.public_kind : SVL_KIND_END);
        ck_assert_int_eq(next.type_name != NULL, svl_is_named(kind) || is_sized);
        assert_status(svl_read_enter(reader, NULL), svl_adds_depth(kind) ? SVL_OK : SVL_MISMATCH);
    }
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("kind_table", (const TTest *[]){
                                      each_kind_has_a_row_and_each_row_a_kind,
                                      each_scalar_has_a_type_table,
                                      a_record_of_each_kind_reads_as_its_row_says,
                                      NULL,
                                  });
}
