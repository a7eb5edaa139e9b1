/* Types and values as the lock holds them: read back exactly, and checked as the sources are. */
#include <math.h>

#include "loading.h"
#include "model/names.h"
#include "model/ranges.h"
#include "model/sizes.h"
#include "model/spell.h"
#include "model/validate.h"

static const char source[] = "mood := enum<persistable>{Calm}\n"
                             "map := struct<persistable>{}\n"
                             "uint8 := struct<persistable>{}\n"
                             "item := union<persistable>:\n"
                             "    Coins:int, Empty:void, One:tuple(int), Two:tuple(item, mood)\n"
                             "Farm := module:\n"
                             "    pet := class<final><persistable>:\n"
                             "        Name:string\n"
                             "        Age:int = 1\n"
                             "        Rival:?pet = false\n";

static struct schema *farm(void)
{
    return load_text(source, strlen(source));
}

static const struct type *type_of(const char *text)
{
    return type_parse(text, (struct location){0}, &report);
}

static const struct value *value_of(const struct schema *schema, const char *type, const char *text)
{
    return value_parse(text, type_of(type), schema, (struct location){0}, &report);
}

static const char *const spellings[][2] = {
    {"int", "-9223372036854775808"},
    {"[]float", "array{-0.0, 5.0e-324, -Inf, NaN, 0.1}"},
    {"tuple(logic, char, char32, tuple())", "(true, 0o0A, 0u10FFFF, ())"},
    {"tuple(tuple(int))", "((1))"},
    {"[]tuple(int, int)", "array{(1, 2)}"},
    {"??logic", "option{option{false}}"},
    {"[mood]map", "map{mood.Calm => map{}}"},
    {"Farm.pet", "Farm.pet{Name := \"<\\#>\", Rival := false}"},
    {"(/Verse.org/SpatialMath:)vector3", "(/Verse.org/SpatialMath:)vector3{Up := 1.0}"},
    {"tuple(uint8, (/Savelore:)uint8)", "(uint8{}, 255)"},
    {"[(/Savelore:)int32](/Savelore:)uint64", "map{-2147483648 => 18446744073709551615}"},
    {"[](/Savelore:)float32", "array{0.1, -0.0, 1.0e-45, 3.4028235e38, 16777216.0, -Inf, NaN}"},
    {"(/Savelore:)float32", "external{\"PiFloat\"}"},
    {"[](/Savelore:)bytes", "array{(/Savelore:)bytes{}, (/Savelore:)bytes{0, 137, 255}}"},
    {"[]item", "array{item.Empty(), item.One((1)), item.Two(item.Coins(-1), mood.Calm)}"},
    {"[]item", "array{external{\"Gift\"}, item.Two(external{\"Pair\"})}"},
    {"?(/Verse.org/Verse:)void", "option{()}"},
    {"[]type{_X:int where -9223372036854775808 <= _X, _X <= 9}", "array{9}"},
    {"type{_X:float where -Inf < _X, _X <= 1.0e100}", "0.5"},
};

START_TEST(a_spelling_reads_back)
{
    const struct schema *const schema = farm();
    const struct value *const value = value_of(schema, spellings[_i][0], spellings[_i][1]);
    ck_assert_msg(value, "%s", printed_report());
    ck_assert_str_eq(type_spell(&pool, type_of(spellings[_i][0])), spellings[_i][0]);
    ck_assert_str_eq(value_spell(&pool, value), spellings[_i][1]);
}
END_TEST

START_TEST(any_string_or_float_reads_back)
{
    static const char awkward[] = "<#>{}\"\\'\n\r\0\xC3\xA9\xFF a";
    const struct schema *const schema = farm();
    uint64_t state = 1;
    for (int round = 0; round < 1000; round++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        char bytes[8];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = awkward[(state >> (24 + 5 * i) & 31) % (sizeof awkward - 1)];
        const struct value string = {
            .kind = SVL_TYPE_STRING, .bytes = bytes, .count = sizeof bytes};
        const struct value *const read = value_of(schema, "string", value_spell(&pool, &string));
        ck_assert(read && read->count == sizeof bytes && memcmp(read->bytes, bytes, 8) == 0);
        double real;
        memcpy(&real, &state, sizeof real);
        ck_assert(isnan(real) || value_of(schema, "float", float_spell(&pool, real))->real == real);
    }
}
END_TEST

START_TEST(any_float32_reads_back)
{
    const struct schema *const schema = farm();
    for (uint32_t round = 0; round < 3000; round++) {
        /* The first rounds are the powers of two, whose lower neighbour is the nearer. */
        const uint32_t bits = round < 255 ? round << 23 : round * 2654435761U;
        float real;
        memcpy(&real, &bits, sizeof real);
        const char *const text = float32_spell(&pool, real);
        ck_assert(isnan(real) || value_of(schema, "(/Savelore:)float32", text)->real == real);
    }
}
END_TEST

START_TEST(a_variant_is_spelled_by_its_stored_name)
{
    const struct schema *const schema = farm();
    struct definition *const item = schema_find(schema, "item");
    item->stored_name = "loot";
    item->fields[0].stored_name = "Gold";
    const struct value *const value =
        value_of(schema, "item", "item.Two(item.Coins(1), mood.Calm)");
    ck_assert_str_eq(value_spell(&pool, value_swap_names(&pool, schema, value)),
                     "loot.Two(loot.Gold(1), mood.Calm)");
}
END_TEST

START_TEST(a_project_keeps_its_own_void_through_the_lock)
{
    write_file("a.verse", "void := struct<persistable>{Depth:int = 1}\n"
                          "t := class<final><persistable>:\n"
                          "    A:void = void{Depth := 2}, B:(/Verse.org/Verse:)void = ()\n");
    run_expecting(0, "savelore init && savelore publish 1.0 && savelore check --published");
}
END_TEST

#define INT(conditions) "type{_X:int where " conditions "}"
#define FLOAT(conditions) "type{_X:float where " conditions "}"

/* The first of each pair holds the second, and the second does not hold the first. */
static const char *const ranges[][2] = {
    {"int", INT("_X > -9223372036854775808")},
    {INT("_X <= 10"), INT("_X < 10")},
    {INT("_X >= 0"), "(/Savelore:)uint32"},
    {"(/Savelore:)uint64", INT("_X >= 0")},
    {"float", FLOAT("_X <= Inf")},
    {FLOAT("_X >= 0.0"), FLOAT("_X > 0.0")},
    {FLOAT("_X > 0.0"), FLOAT("_X > 0.0, _X < Inf")},
    {"[]tuple(int, ?int)", "[]tuple(int, ?" INT("_X > 0") ")"},
};

START_TEST(a_range_holds_a_narrower_one)
{
    const struct type *const wide = type_of(ranges[_i][0]);
    const struct type *const narrow = type_of(ranges[_i][1]);
    ck_assert(type_range_holds(wide, narrow) && !type_range_holds(narrow, wide));
    ck_assert(type_range_holds(wide, wide) && type_range_holds(narrow, narrow));
}
END_TEST

static const char *const faults[][3] = {
    {"int", "", "expected a type or value"},
    {"int", "1.0", "expected int"},
    {"int", "Limit", "expected int"},
    {"mood", "mood.Sad", "no value Sad"},
    {"mood", "Farm.pet.Name", "expected mood"},
    {"Farm.pet", "Farm.pet{Paws := 4}", "no field Paws"},
    {"Farm.pet", "pet{}", "expected Farm.pet"},
    {"ghost", "ghost{}", "expected ghost"},
    {"item", "item.Gems(1)", "no variant Gems"},
    {"item", "Coins(1)", "expected item"},
    {"item", "mood.Calm(1)", "expected item"},
    {"item", "item.Coins", "holds one int"},
    {"(/Savelore:)uint8", "256", "outside the range of uint8"},
    {"(/Savelore:)bytes", "bytes{}", "expected bytes"},
};

START_TEST(a_faulty_value_gets_one_error)
{
    ck_assert_ptr_null(value_of(farm(), faults[_i][0], faults[_i][1]));
    assert_one_error(faults[_i][2]);
}
END_TEST

START_TEST(a_faulty_type_gets_one_error)
{
    ck_assert_ptr_null(type_of("[(/Elsewhere:)color]tuple(1)"));
    assert_one_error("is not a type");
}
END_TEST

static const struct {
    const char *name, *type, *value_type, *value, *error;
} invalid_fields[] = {
    {"Age", "[]ghost", "[]int", "array{}", "unknown type `ghost`"},
    {"Age", "float", "int", "1", "is not a whole float"},
    {"Age", "[]float", "[]int", "array{1}", "is not a whole []float"},
    {"Age", "tuple(int)", "tuple()", "()", "is not a whole tuple(int)"},
    {"Age", "mood", "map", "map{}", "is not a whole mood"},
    {"Age", "?Farm.pet", "?Farm.pet", "option{Farm.pet{Age := false}}", "is not a whole ?Farm.pet"},
    {"Age", "[Farm.pet]int", "[int]int", "map{}", "key cannot hold a class"},
    {"Age", "(/Savelore:)int8", "int", "1", "is not a whole int8"},
    {"Age", "mood", "item", "item.Empty()", "is not a whole mood"},
    {"Name", "int", "int", "1", "Name is declared twice"},
    {"A b", "int", "int", "1", "cannot be stored as a name"},
};

START_TEST(validation_refuses_what_the_sources_could_not_say)
{
    const struct schema *const schema = farm();
    struct field *const field = &schema_find(schema, "Farm.pet")->fields[1];
    field->name = field->stored_name = invalid_fields[_i].name;
    field->type = type_of(invalid_fields[_i].type);
    field->initial = value_of(schema, invalid_fields[_i].value_type, invalid_fields[_i].value);
    ck_assert(!schema_validate(schema, &report));
    assert_one_error(invalid_fields[_i].error);
}
END_TEST

START_TEST(a_stored_name_is_checked_too)
{
    const struct schema *const schema = farm();
    ck_assert(schema_validate(schema, &report));
    schema_find(schema, "mood")->stored_name = "logic";
    ck_assert(!schema_validate(schema, &report));
    assert_one_error("`logic` is a built-in type's name");
}
END_TEST

START_TEST(initial_sizes_are_those_of_the_payload)
{
    const struct schema *const schema = farm();
    const struct sizes *const sizes = sizes_new(&pool, schema);
    const struct definition *const pet = schema_find(schema, "Farm.pet");
    ck_assert_uint_eq(initial_size_of_field(sizes, pet, &pet->fields[1]), 8);
    ck_assert_uint_eq(initial_size_of_type(sizes, type_of("Farm.pet")), 1 + 4 + 8 + 1);
    ck_assert_uint_eq(initial_size_of_type(sizes, type_of("tuple(map, mood, []int, tuple())")),
                      1 + 4 + 4 + 1);
    ck_assert_uint_eq(
        initial_size_of_type(sizes, type_of("tuple(item, (/Savelore:)int16, tuple())")),
        1 + 8 + 2 + 1);
}
END_TEST

Suite *test_suite(void)
{
    TCase *test_case;
    Suite *const suite = loading_suite("spelled", &test_case);
    tcase_add_loop_test(test_case, a_spelling_reads_back, 0, COUNT_OF(spellings));
    tcase_add_test(test_case, any_string_or_float_reads_back);
    tcase_add_test(test_case, any_float32_reads_back);
    tcase_add_test(test_case, a_variant_is_spelled_by_its_stored_name);
    tcase_add_test(test_case, a_project_keeps_its_own_void_through_the_lock);
    tcase_add_loop_test(test_case, a_range_holds_a_narrower_one, 0, COUNT_OF(ranges));
    tcase_add_loop_test(test_case, a_faulty_value_gets_one_error, 0, COUNT_OF(faults));
    tcase_add_test(test_case, a_faulty_type_gets_one_error);
    tcase_add_loop_test(test_case, validation_refuses_what_the_sources_could_not_say, 0,
                        COUNT_OF(invalid_fields));
    tcase_add_test(test_case, a_stored_name_is_checked_too);
    tcase_add_test(test_case, initial_sizes_are_those_of_the_payload);
    return suite;
}
