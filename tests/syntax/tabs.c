/* Files that mix tabs and spaces are refused only where the width of a tab decides their fields. */
#include "loading.h"

#define CLASS "c := class<final><persistable>:\n"
#define IN_DOUBT ": error: whether this line is part of c depends on the width of a tab"

static const struct {
    const char *text, *error;
} doubtful[] = {
    {CLASS "  A:int = 1\n  F():void =\n    Foo()\n\tB:int = 2\n", ":5:2" IN_DOUBT},
    {CLASS "    F():void =\n        Foo()\n\t\tB:int = 2\n", ":4:3" IN_DOUBT},
    {CLASS "    F():void =\n        Foo()\n\tB:int = 2\n", ":4:2" IN_DOUBT},
    {CLASS "\tF():void =\n\t\tFoo()\n        B:int = 2\n", ":4:9" IN_DOUBT},
    {CLASS "  block:\r\n    Foo()\r\n\t@editable\r\n\tB:int", ":5:2" IN_DOUBT},
    {CLASS "  A:int = 1\n  <#> A note\n\tB:int = 2\n", ":4:2" IN_DOUBT},
    {"c := class<final><persistable>{\n  F():void =\n    Foo()\n\tB:int = 2\n}", ":4:2" IN_DOUBT},
    {"c := enum<persistable>:\n  A\n  <#> A note\n\tB\n", ":4:2" IN_DOUBT},
    {"M := module:\n    " CLASS "        A:int = 1\n\tB:int = 2\n", ":4:2" IN_DOUBT},
    {"M := module:\n  " CLASS "    A:int = 1\n\tB:int = 2\n", ":4:2" IN_DOUBT},
};

/* Each of these types has the fields A and B. */
static const char *const harmless[] = {
    CLASS "    A:int = 1\n\tB:int = 2\n",
    CLASS "\tA:int = 1\n  B:int = 2\n",
    CLASS "    A:int = 1\n    F():void =\n\t\tFoo()\n\tB:int = 2\n",
    CLASS "    A:int = 1\n    F():void =\n\t\tLocal:int = 3\n    B:int = 2\n",
    CLASS "  A:int = 1\n  B:int = 2\n  F():void =\n    Foo()\n\tLocal:int = 3\n\tBar(Local)\n",
    CLASS "  A:int = 1\n  B:int = 2\n  F():void =\n    Foo()\n\tvar Local:int = 3\n",
    CLASS "  A:int = 1\n  B:[]int = array{1,\n\t2}\n",
    CLASS "  A:int = 1\n  B:int = 2\ndevice := class:\n  F():void =\n    Foo()\n\tC:int = 3\n",
};

START_TEST(a_field_that_depends_on_the_width_of_a_tab_is_refused)
{
    ck_assert_ptr_null(load_text(doubtful[_i].text, strlen(doubtful[_i].text)));
    assert_one_error(doubtful[_i].error);
}
END_TEST

START_TEST(other_mixing_is_harmless)
{
    const struct schema *const schema = load_text(harmless[_i], strlen(harmless[_i]));
    ck_assert_msg(schema, "%s", printed_report());
    const struct definition *const type = schema_find(schema, "c");
    ck_assert_uint_eq(type->field_count, 2);
    ck_assert_str_eq(type->fields[0].name, "A");
    ck_assert_str_eq(type->fields[1].name, "B");
}
END_TEST

Suite *test_suite(void)
{
    TCase *test_case;
    Suite *const suite = loading_suite("tabs", &test_case);
    tcase_add_loop_test(test_case, a_field_that_depends_on_the_width_of_a_tab_is_refused, 0,
                        (int)COUNT_OF(doubtful));
    tcase_add_loop_test(test_case, other_mixing_is_harmless, 0, (int)COUNT_OF(harmless));
    return suite;
}
