/* Each limit from both sides, and growth in proportion below them. */
#include "core/record/layout.h"
#include "loading.h"
#include "support/bounds.h"
#include "support/files.h"

#define STRUCT " := struct<persistable>"

/* Writes a schema that has `count` of whatever is limited. */
typedef void writer(struct text *out, size_t count);

static void repeat(struct text *out, const char *text, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text_add(out, text);
}

static void brackets(struct text *out, size_t count)
{
    text_add(out, "t" STRUCT ":\n  A:int = ");
    repeat(out, "(", count);
    text_add(out, "1");
    repeat(out, ")", count);
}

static void modules(struct text *out, size_t count)
{
    repeat(out, "M := module{", count);
    text_add(out, "t" STRUCT "{}");
    repeat(out, "}", count);
}

static void opened_modules(struct text *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text_format(out, "M%zu := module{}\nusing{M%zu}\n", i, i);
}

static void type_name(struct text *out, size_t count)
{
    text_add(out, "M := module. ");
    repeat(out, "t", count - strlen("M."));
    text_add(out, STRUCT "{}");
}

static void field_name(struct text *out, size_t count)
{
    text_add(out, "t" STRUCT ". ");
    repeat(out, "A", count);
    text_add(out, ":int");
}

static void types(struct text *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text_format(out, "t%zu" STRUCT "{}\n", i);
}

static void members(struct text *out, size_t count)
{
    text_add(out, "t := enum<persistable>:\n");
    for (size_t i = 0; i < count; i++)
        text_format(out, " A%zu\n", i);
}

static void variants(struct text *out, size_t count)
{
    text_add(out, "t := union<persistable>:\n");
    for (size_t i = 0; i < count; i++)
        text_format(out, " A%zu:t%s\n", i, i == 0 ? "uple()" : "");
}

static void refinements(struct text *out, size_t count)
{
    text_add(out, "t" STRUCT ". A:");
    repeat(out, "type{_X:", count);
    text_add(out, "int");
    repeat(out, " where _X >= 0}", count);
}

static void type_levels(struct text *out, size_t count)
{
    text_add(out, "inner := []int\nt" STRUCT ". A:");
    repeat(out, "?", count - 1);
    text_add(out, "inner");
}

static void type_parts(struct text *out, size_t count)
{
    text_add(out, "t" STRUCT ". A:tuple(int");
    repeat(out, ", int", count - 1);
    text_add(out, ")");
}

static void held_types(struct text *out, size_t count)
{
    for (size_t i = 1; i < count; i++)
        text_format(out, "t%zu" STRUCT "{Next:t%zu}\n", i, i + 1);
    text_format(out, "t%zu" STRUCT "{}", count);
}

/* The sized number is a level of its own. */
static void held_sized(struct text *out, size_t count)
{
    for (size_t i = 2; i < count; i++)
        text_format(out, "t%zu" STRUCT "{Next:t%zu}\n", i, i + 1);
    text_format(out, "t%zu" STRUCT "{A:uint8}", count);
}

/* The union does not start as its deep variant. */
static void variant_levels(struct text *out, size_t count)
{
    held_types(out, count - 1);
    text_add(out, "\nu := union<persistable>{Shallow:int, Deep:t1}");
}

/* The struct and the last payload are levels too. */
static void nested_variants(struct text *out, size_t count)
{
    text_add(out, "p := union<persistable>{Zero:void, Succ:p}\nt" STRUCT ". A:p = ");
    repeat(out, "p.Succ(", count - 3);
    text_add(out, "p.Zero()");
    repeat(out, ")", count - 3);
}

/* Each constant adds a struct and an option, and `t` itself is the last level. */
static void value_levels(struct text *out, size_t count)
{
    text_add(out, "n" STRUCT "{Next:?n = false}\nN1:?n = false\n");
    size_t level = 1;
    for (; level + 2 < count; level += 2)
        text_format(out, "N%zu:?n = option{n{Next := N%zu}}\n", level + 2, level);
    text_format(out, count % 2 ? "t" STRUCT "{A:n = n{Next := N%zu}}" : "t" STRUCT "{A:?n = N%zu}",
                level);
}

/* Declares `Text`, a string of this many bytes, by doubling. */
static void add_long_text(struct text *out, size_t bytes)
{
    text_add(out, "S1:string = \"x\"\n");
    for (size_t size = 2; size <= bytes; size *= 2)
        text_format(out, "S%zu:string = S%zu + S%zu\n", size, size / 2, size / 2);
    text_add(out, "Text:string = \"\"");
    for (size_t size = 1; size <= bytes; size *= 2)
        if (bytes & size)
            text_format(out, " + S%zu", size);
    text_add(out, "\n");
}

static void default_bytes(struct text *out, size_t count)
{
    add_long_text(out, count - 4);
    text_add(out, "t" STRUCT "{A:string = Text}");
}

static void type_bytes(struct text *out, size_t count)
{
    add_long_text(out, count - 4 - 8);
    text_add(out, "t" STRUCT "{A:string = Text, B:int}");
}

/* Each field takes a little under a MiB, since the built-in types count too. */
static void large_fields(struct text *out, size_t count)
{
    add_long_text(out, (1 << 20) - 100);
    for (size_t i = 0; i < count; i++)
        text_format(out, "t%zu" STRUCT "{A:string = Text}\n", i);
}

/* Making `Text` copies two MiB, and each step one more. */
static void copied_mebibytes(struct text *out, size_t count)
{
    add_long_text(out, (1 << 20) - 100);
    text_add(out, "t" STRUCT "{A:string = C2}\n");
    for (size_t i = 2; i < count; i++)
        text_format(out, "C%zu:string = C%zu + \"\"\n", i, i + 1);
    text_format(out, "C%zu:string = Text", count);
}

static const struct {
    writer *write;
    size_t most;
    const char *error;
} limits[] = {
    {brackets, MAX_NESTING, "nested more than 1024 deep"},
    {modules, MAX_MODULE_DEPTH, "modules are nested more than 64 deep"},
    {opened_modules, MAX_OPEN_MODULES, "opens more than 1024 modules"},
    {type_name, MAX_NAME_BYTES, "longer than 1024 bytes"},
    {field_name, MAX_NAME_BYTES, "longer than 1024 bytes"},
    {types, MAX_TYPES, "more than 100000 types"},
    {members, MAX_MEMBERS, "more than 65535 values"},
    {variants, SVL_MAX_SHAPES, "more than 256 variants"},
    {refinements, MAX_NESTING, "nested more than 1024 deep"},
    {type_levels, MAX_TYPE_DEPTH, "more than 64 levels"},
    {type_parts, MAX_TYPE_PARTS, "more than 1024 parts"},
    {held_types, MAX_VALUE_DEPTH, "more than 512 levels deep"},
    {held_sized, MAX_VALUE_DEPTH, "more than 512 levels deep"},
    {variant_levels, MAX_VALUE_DEPTH, "more than 512 levels deep"},
    {nested_variants, MAX_VALUE_DEPTH, "more than 512 levels deep"},
    {value_levels, MAX_VALUE_DEPTH, "more than 512 levels deep"},
    {default_bytes, MAX_INITIAL_BYTES, "more than 4 MiB"},
    {type_bytes, MAX_INITIAL_BYTES, "the initial value of t takes more than 4 MiB"},
    {large_fields, MAX_TOTAL_INITIAL_BYTES >> 20, "all fields take more than 64 MiB"},
    {copied_mebibytes, MAX_COMPUTED_BYTES >> 20, "copies more than 256 MiB"},
};

static const struct schema *load_written(writer *write, size_t count)
{
    pool_free(&pool);
    struct text text = text_new(&pool);
    write(&text, count);
    return load_text(text.data, text.size);
}

START_TEST(a_limit_holds_from_both_sides)
{
    const bool is_accepted = load_written(limits[_i].write, limits[_i].most);
    ck_assert_msg(is_accepted, "%.1500s", printed_report());
    ck_assert_ptr_null(load_written(limits[_i].write, limits[_i].most + 1));
    assert_one_error(limits[_i].error);
}
END_TEST

START_TEST(the_size_of_a_file_is_limited)
{
    write_file("large.verse", "t" STRUCT "{}\n\n#");
    run_expecting(0,
                  "head -c %d /dev/zero | tr '\\0' x | cat large.verse - | head -c %d > at.verse",
                  MAX_SOURCE_BYTES, MAX_SOURCE_BYTES);
    assert_contains(run_expecting(0, "savelore describe at.verse").out, "struct t");
    assert_contains(run_expecting(2, "echo >> at.verse; savelore describe at.verse").err,
                    "at.verse is larger than the limit of 64 MiB");
}
END_TEST

static void doubled_arrays(struct text *out, size_t count)
{
    text_add(out, "n" STRUCT "{Both:[]n = array{}}\nN0:n = n{}\n");
    for (size_t i = 0; i < count; i++)
        text_format(out, "N%zu:n = n{Both := array{N%zu, N%zu}}\n", i + 1, i, i);
    text_format(out, "t" STRUCT "{A:n = N%zu}", count);
}

static void doubled_aliases(struct text *out, size_t count)
{
    text_add(out, "a0 := int\n");
    for (size_t i = 0; i < count; i++)
        text_format(out, "a%zu := tuple(a%zu, a%zu)\n", i + 1, i, i);
    text_format(out, "t" STRUCT "{A:a%zu}", count);
}

static void doubled_types(struct text *out, size_t count)
{
    text_add(out, "t0" STRUCT "{}\n");
    for (size_t i = 0; i < count; i++)
        text_format(out, "t%zu" STRUCT "{A:t%zu, B:t%zu}\n", i + 1, i, i);
}

static void doubled_bytes(struct text *out, size_t count)
{
    text_add(out, "B0:bytes = bytes{1}\n");
    for (size_t i = 0; i < count; i++)
        text_format(out, "B%zu:bytes = B%zu + B%zu\n", i + 1, i, i);
    text_format(out, "t" STRUCT "{A:bytes = B%zu}", count);
}

static void circle_of_unions(struct text *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text_format(out, "u%zu := union<persistable>{Next:u%zu, End:void}\n", i, (i + 1) % count);
}

static void circle_of_constants(struct text *out, size_t count)
{
    text_add(out, "t" STRUCT "{A:int = C0}\n");
    for (size_t i = 0; i < count; i++)
        text_format(out, "C%zu:int = C%zu\n", i, (i + 1) % count);
}

static const struct {
    writer *write;
    size_t count;
    const char *error;
} excesses[] = {
    {doubled_arrays, 100, "more than 4 MiB"},
    {doubled_aliases, 100, "more than 1024 parts"},
    {doubled_types, 100, "more than 4 MiB"},
    {doubled_bytes, 100, "more than 4 MiB"},
    {variants, 100000, "more than 256 variants"},
    {refinements, 100000, "nested more than 1024 deep"},
    {circle_of_unions, 100, "never ends"},
    {circle_of_unions, 10000, "more than 512 levels deep"},
    {brackets, 100000, "nested more than 1024 deep"},
    {modules, 100000, "nested more than 64 deep"},
    {type_levels, 100000, "more than 64 levels"},
    {held_types, 10000, "more than 512 levels deep"},
    {value_levels, 10000, "more than 512 levels deep"},
    {circle_of_constants, 10000, "defined in terms of itself"},
};

START_TEST(far_past_a_limit_is_one_error)
{
    ck_assert_ptr_null(load_written(excesses[_i].write, excesses[_i].count));
    assert_one_error(excesses[_i].error);
}
END_TEST

static void faulty_fields(struct text *out, size_t count)
{
    text_add(out, "t" STRUCT ":\n");
    for (size_t i = 0; i < count; i++)
        text_format(out, " A%zu:ghost\n", i);
}

START_TEST(the_number_of_errors_is_limited)
{
    load_written(faulty_fields, MAX_REPORTED_ERRORS);
    ck_assert_uint_eq(report.count, MAX_REPORTED_ERRORS);
    assert_lacks(printed_report(), "stopping here");
    load_written(faulty_fields, 2 * (size_t)MAX_REPORTED_ERRORS);
    ck_assert_uint_eq(report.count, MAX_REPORTED_ERRORS + 1);
    assert_contains(report.items[MAX_REPORTED_ERRORS]->message, "more than 1000 errors");
}
END_TEST

static void chained_types(struct text *out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_format(out, "t%zu := class<final><persistable>:\n Next:?t%zu = false\n", i,
                    (i + 1) % count);
        for (int field = 1; field < 20; field++)
            text_format(out, " A%d:int = %d\n", field, field);
    }
}

static void chained_aliases(struct text *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text_format(out, "a%zu := a%zu\nvar V%zu:weak_map(session, a%zu) = map{}\n", i, i + 1, i,
                    i);
    text_format(out, "a%zu := int\nt" STRUCT "{A:a0}", count);
}

static void chained_constants(struct text *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text_format(out, "C%zu:int = C%zu + 1\n", i, i + 1);
    text_format(out, "C%zu:int = 0\nt" STRUCT "{A:int = C0}", count);
}

static void chained_defaults(struct text *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text_format(out, "t%zu" STRUCT "{A:int = C%zu.A}\nC%zu:t%zu = t%zu{}\n", i, i + 1, i, i, i);
    text_format(out, "C%zu:t = t{}\nt" STRUCT "{A:int = 1}", count);
}

static void long_sum(struct text *out, size_t count)
{
    text_add(out, "t" STRUCT ". A:int = 0");
    for (size_t i = 0; i < count; i++)
        text_format(out, " + C%zu", i);
    for (size_t i = 0; i < count; i++)
        text_format(out, "\nC%zu:int = 1", i);
}

static void deep_gameplay_code(struct text *out, size_t count)
{
    text_add(out, "F():void = ");
    repeat(out, "({[", count);
    repeat(out, "]})", count);
    text_add(out, "\nt" STRUCT "{}");
}

static writer *const growths[] = {chained_types,    chained_aliases, chained_constants,
                                  chained_defaults, long_sum,        deep_gameplay_code};

START_TEST(memory_grows_in_proportion)
{
    size_t used[2];
    for (size_t i = 0; i < 2; i++) {
        const bool is_accepted = load_written(growths[_i], i == 0 ? 1000 : 10000);
        ck_assert_msg(is_accepted, "%.1500s", printed_report());
        used[i] = svl_arena_size(&pool.arena);
    }
    ck_assert_uint_lt(used[1], 15 * used[0]);
}
END_TEST

Suite *test_suite(void)
{
    TCase *test_case;
    Suite *const suite = loading_suite("limits", &test_case);
    tcase_add_loop_test(test_case, a_limit_holds_from_both_sides, 0, COUNT_OF(limits));
    tcase_add_test(test_case, the_size_of_a_file_is_limited);
    tcase_add_loop_test(test_case, far_past_a_limit_is_one_error, 0, COUNT_OF(excesses));
    tcase_add_test(test_case, the_number_of_errors_is_limited);
    tcase_add_loop_test(test_case, memory_grows_in_proportion, 0, COUNT_OF(growths));
    return suite;
}
