/* JSON that is wrong gets its status, its path and its cause, and changes nothing. */
#include "helpers.h"
#include "kinds.h"

struct refusal {
    const char *json; /* with ` for " */
    svl_status status;
    const char *path;
    const char *cause;
};

static void check_bytes(const char *json, size_t size, const struct refusal *refusal)
{
    kinds_everything value = {.Int = 99};
    const size_t taken = svl_arena_size(&arena);
    const svl_descriptor *const descriptor = &kinds_everything_descriptor;
    const svl_status status = svl_json_deserialize(descriptor, &value, json, size, &arena, &error);
    ck_assert_msg(status == refusal->status && error.status == status &&
                      strcmp(error.path, refusal->path) == 0 &&
                      strstr(error.message, refusal->cause),
                  "%s gave %s at \"%s\": %s", refusal->json, svl_status_text(status), error.path,
                  error.message);
    ck_assert(value.Int == 99 && svl_arena_size(&arena) == taken);
    ck_assert_int_eq(svl_json_deserialize(descriptor, &value, json, size, &arena, NULL), status);
}

static void check_refusals(const struct refusal *refusals)
{
    for (; refusals->json; refusals++) {
        char json[200];
        snprintf(json, sizeof json, "%s", refusals->json);
        for (char *at = json; (at = strchr(at, '`')) != NULL;)
            *at = '"';
        check_bytes(json, strlen(json), refusals);
    }
}

START_TEST(a_wrong_name_gets_its_path_and_a_suggestion)
{
    check_refusals((const struct refusal[]){
        {"{`Pets`:[{},{`Nmae`:``}]}", SVL_MISMATCH, "Pets[1].Nmae", "did you mean \"Name\"?"},
        {"{`int`:1}", SVL_MISMATCH, "int", "did you mean \"Int\"?"},
        {"{`Cell`:{`Depth`:1}}", SVL_MISMATCH, "Cell.Depth", "cell has no field \"Depth\""},
        {"{`MaybePet`:{`Mood`:`Rowdie`}}", SVL_MISMATCH, "MaybePet.Mood", "mean \"Rowdy\"?"},
        {"{`MaybePet`:{`Mood`:`#00000001`}}", SVL_MISMATCH, "MaybePet.Mood", "has no value"},
        {"{`Side`:`#80000001`}", SVL_MISMATCH, "Side", "closed enum"},
        {"{`$shape`:1}", SVL_MISMATCH, "", "no shape 1"},
        {"{`$shape`:`1`}", SVL_MISMATCH, "", "the number of a shape"},
        {NULL},
    });
}
END_TEST

START_TEST(a_repeated_key_gets_its_path)
{
    check_refusals((const struct refusal[]){
        {"{`Pets`:[{},{`Name`:`[,{`,\n`Name`:``}]}", SVL_DAMAGED, "Pets[1].Name", "line 2"},
        {"{`Scores`:{`a\\``:1,`a\\``:1}}", SVL_DAMAGED, "Scores.a\\\"", "repeated"},
        {"{`$savelore`:{},`value`:{`Int`:1,`Int`:1}}", SVL_DAMAGED, "Int", "repeated"},
        {"{`Names`:[[1,``],[2,``],[1,``]]}", SVL_MISMATCH, "Names[2]", "repeated: entry 0"},
        {"{`Stable`:[[{},{}],[{`X`:0},{}]]}", SVL_MISMATCH, "Stable[1]", "repeated"},
        {NULL},
    });
}
END_TEST

START_TEST(a_value_of_another_kind_gets_its_path)
{
    check_refusals((const struct refusal[]){
        {"{`Ints`:[1,1.5]}", SVL_MISMATCH, "Ints[1]", "expected an int, not 1.5"},
        {"{`Cell`:{`X`:9223372036854775808}}", SVL_MISMATCH, "Cell.X", "range"},
        {"{`Int`:-9223372036854775809}", SVL_MISMATCH, "Int", "range"},
        {"{`Int`:9007199254740993.0}", SVL_MISMATCH, "Int", "all its digits"},
        {"{`Int`:`5`}", SVL_MISMATCH, "Int", "not \"5\""},
        {"{`Int`:null}", SVL_MISMATCH, "Int", "not null"},
        {"{`Scores`:{`a`:true}}", SVL_MISMATCH, "Scores[\"a\"]", "not true"},
        {"{`Scores`:{`\\n`:{}}}", SVL_MISMATCH, "Scores[0].value", "not an object"},
        {"{`Float`:`1,5`}", SVL_MISMATCH, "Float", "expected a float"},
        {"{`Float`:`NaN:0000000000000001`}", SVL_MISMATCH, "Float", "expected a float"},
        {"{`Float`:1e999}", SVL_DAMAGED, "Float", "overflow"},
        {"{`Logic`:1}", SVL_MISMATCH, "Logic", "true or false"},
        {"{`Char`:`é`}", SVL_MISMATCH, "Char", "ASCII"},
        {"{`Char`:256}", SVL_MISMATCH, "Char", "up to 255"},
        {"{`Char32`:`ab`}", SVL_MISMATCH, "Char32", "one character"},
        {"{`String`:5}", SVL_MISMATCH, "String", "expected a string"},
        {"{`String`:[256]}", SVL_MISMATCH, "String", "not 256"},
        {"{`Side`:`Left\\u0000`}", SVL_MISMATCH, "Side", "the name of an enum's value"},
        {"{`Cell`:[1,2]}", SVL_MISMATCH, "Cell", "not an array of 2"},
        {"{`Ints`:{}}", SVL_MISMATCH, "Ints", "expected an array"},
        {"{`Pair`:[1]}", SVL_MISMATCH, "Pair", "expected 2 members"},
        {"{`Pair`:[1,``,3]}", SVL_MISMATCH, "Pair", "the end of the tuple"},
        {"{`Names`:5}", SVL_MISMATCH, "Names", "expected a map"},
        {"{`Names`:[[1]]}", SVL_MISMATCH, "Names[0].key", "a pair"},
        {"{`Names`:{`01`:``}}", SVL_MISMATCH, "Names[0].key", "expected an int"},
        {"{`Stable`:{`a`:{}}}", SVL_MISMATCH, "Stable[0].key", "pairs"},
        {NULL},
    });
}
END_TEST

START_TEST(text_that_is_not_json_gets_its_line_and_cause)
{
    check_refusals((const struct refusal[]){
        {"{\n  `Ints`:[1,2,]}", SVL_DAMAGED, "Ints[2]", "line 2, column 15"},
        {"{`String`:`a\n  b`}", SVL_DAMAGED, "String", "unexpected newline"},
        {"{`Cell`:{`X`:1,\n}}", SVL_DAMAGED, "Cell", "no comma after the last"},
        {"{`Int`:1 // more\n}", SVL_DAMAGED, "Int", "no comments"},
        {"// mine\n{}", SVL_DAMAGED, "", "no comments"},
        {"{`Float`:NaN}", SVL_DAMAGED, "Float", "in quotes"},
        {"{`Float`:Infinity}", SVL_DAMAGED, "Float", "in quotes"},
        {"{'Int':1}", SVL_DAMAGED, "", "double quotes"},
        {"{`String`:`caf\xE9`}", SVL_DAMAGED, "String", "save the file as UTF-8"},
        {"{`Pets`:[{`Name`:`Mo", SVL_TRUNCATED, "Pets[0].Name", "truncated"},
        {"{} {}", SVL_DAMAGED, "", "end of file expected"},
        {"the rest is history", SVL_NOT_A_RECORD, "", "neither"},
        {"\xEF\xBB\xBF\n", SVL_NOT_A_RECORD, "", "empty"},
        {"", SVL_NOT_A_RECORD, "", "empty"},
        {NULL},
    });
    const struct refusal wide = {"UTF-16", SVL_NOT_A_RECORD, "", "UTF-16"};
    check_bytes("\xFF\xFE{\0}\0", 6, &wide);
    check_bytes("\xFE\xFF\0{\0}", 6, &wide);
    check_bytes("{\0}\0", 4, &wide);
    check_bytes("\0{\0}", 4, &wide);
    check_bytes("{\"Int\":1\0}", 10, &(struct refusal){"a zero", SVL_DAMAGED, "Int", "byte 8"});
    check_bytes("\0\0\0\0", 4, &(struct refusal){"zeros", SVL_NOT_A_RECORD, "", "neither"});
}
END_TEST

START_TEST(a_wrong_heading_is_refused)
{
    check_refusals((const struct refusal[]){
        {"{`$savelore`:{`format`:2},`other`:1}", SVL_NEWER, "", "format 2"},
        {"{`$savelore`:1,`value`:{}}", SVL_DAMAGED, "", "\"format\""},
        {"{`$savelore`:{`format`:1.0}}", SVL_DAMAGED, "", "no \"value\""},
        {"{`$savelore`:{`format`:1},`value`:{},`Int`:5}", SVL_DAMAGED, "", "no \"Int\""},
        {"{`$savelore`:{`format`:1,`layout`:[1]},`value`:1}", SVL_DAMAGED, "", "array of lines"},
        {"{`$savelore`:{`format`:1,`layout`:[`x`]},`value`:1}", SVL_DAMAGED, "", "layout has"},
        {"{`$savelore`:{`format`:1,`layout`:[`int`]},`value`:1}", SVL_WRONG_TYPE, "", "holds int"},
        {"{`type`:`pet`,`value`:{}}", SVL_WRONG_TYPE, "", "says \"pet\""},
        {NULL},
    });
}
END_TEST

START_TEST(a_field_with_no_default_must_be_given)
{
    kinds_bare value;
    assert_status(LOAD_JSON(kinds_bare, &value, "{\"Number\":1,\"Tag\":{},\"Pets\":[]}"),
                  SVL_MISMATCH);
    ck_assert_str_eq(error.path, "Text");
    ck_assert_str_eq(error.message, "bare.Text is missing, and has no default");
    assert_status(svl_json_to_record(NULL, "{}", 2, &bytes, &error), SVL_INVALID);
}
END_TEST

START_TEST(a_document_cut_at_any_byte_is_refused)
{
    kinds_note note;
    assert_ok(kinds_note_init(&note, &arena));
    assert_ok(kinds_note_serialize(&note, &bytes, &error));
    const char *const json = DOCUMENT();
    for (size_t size = 1; size < strlen(json) - 1; size++) {
        assert_status(svl_json_to_record(NULL, json, size, &bytes, &error), SVL_TRUNCATED);
        ck_assert_uint_eq(bytes.size, 0);
    }
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("errors", (const TTest *[]){
                                  a_wrong_name_gets_its_path_and_a_suggestion,
                                  a_repeated_key_gets_its_path,
                                  a_value_of_another_kind_gets_its_path,
                                  text_that_is_not_json_gets_its_line_and_cause,
                                  a_wrong_heading_is_refused,
                                  a_field_with_no_default_must_be_given,
                                  a_document_cut_at_any_byte_is_refused,
                                  NULL,
                              });
}
