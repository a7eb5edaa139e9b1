/* savelore.yaml, as people save and type it. */
#include "project/config.h"

#include "project.h"
#include "project/document.h"

#define SOURCES "sources: [schemas]\n"

static void write_schema(void)
{
    write_file(SCHEMA, HERO("Gold:int = 0") HEROES);
}

static const char *const configs[] = {
    SOURCES "limits:\n  record_bytes: 500\nrenamed:\n  hero.Gold: Glod\n",
    "\xEF\xBB\xBF" SOURCES "limits:\r\n  record_bytes: 500\r\nrenamed:\r\n  hero.Gold: Glod",
    "sources: [schemas]\rlimits:\r  record_bytes: 500\rrenamed:\r  hero.Gold: Glod\r",
    "---\nsources:\n- ./schemas/\nlimits: {record_bytes: '500'}\nrenamed: {\"hero.Gold\": "
    "Glod}\n...\n",
    "sources:\tschemas\t# caf\xE9 \x01\nlimits:\n    record_bytes: {Heroes: 500}  \n\n"
    "renamed:\n hero.Gold: &first Glod\nretired:\nglobal: ~\n",
    "{\"sources\": [\"schemas\"], \"limits\": {\"record_bytes\": 500}, \"renamed\": "
    "{\"hero.Gold\": \"Glod\"}}",
};

START_TEST(each_way_to_save_it_reads_the_same)
{
    write_schema();
    write_file("savelore.yaml", configs[_i]);
    ck_assert_str_eq(
        run_expecting(0, "savelore describe").out,
        "class hero\n    Gold:int = 0  # stored as Glod\n\nroot Heroes: hero, at most 500 bytes\n");
}
END_TEST

static const char *const slips[][3] = {
    {"", "1:1", "has no `sources`"},
    {"sorces: [schemas]", "1:1", "did you mean `sources`?"},
    {SOURCES "output: x", "2:1", "the keys here are sources, name"},
    {SOURCES "limits:\n  root: 4", "3:3", "did you mean `roots`?"},
    {SOURCES "limits:\n\troots: 4", "3:1", "does not allow tabs"},
    {SOURCES "limits:\n  roots: 4\nlimits:\n  roots: 5", "4:1", "merge it with the one on line 2"},
    {SOURCES "name: &n game\nprefix: *n", "3:9", "aliases are not read"},
    {SOURCES "---\nname: game", "2:1", "a second YAML document"},
    {SOURCES "<<<<<<< HEAD\n", "2:1", "merge conflict"},
    {SOURCES "limits: {record_bytes: 256 KB}", "2:24", "in digits alone"},
    {SOURCES "limits: {roots: -1}", "2:17", "in digits alone"},
    {SOURCES "limits: {record_bytes: {Heros: 9}}", "2:25", "did you mean `Heroes`?"},
    {SOURCES "global: [hero]", "2:10", "which is not a root"},
    {SOURCES "name: [a, b]", "2:7", "must be one word"},
    {SOURCES "name: \"a\\0b\"", "2:7", "holds a NUL"},
    {SOURCES "retired: [hero.Old]", "2:10", "must be lines such as"},
    {SOURCES "retired:\n  hero.Old:", "3:12", "the reason for retiring"},
    {SOURCES "retired:\n  hero.Old: why: gone", "3:16", "put quotes around"},
    {SOURCES "renamed:\n  hero.*: Glod", "3:3", "is not a name"},
    {"# \xC3\xA9\xC3\xA9\nsources: [\xC3\xA9, shemas]", "2:14", "no file or folder shemas"},
    {"sources:[schemas]", "1:1", "must be lines such as"},
    {"sources: [schemas", "1:18", "this is not YAML"},
};

START_TEST(a_slip_is_named_at_its_place)
{
    write_schema();
    write_file("savelore.yaml", slips[_i][0]);
    const char *const err = run_expecting(2, "savelore describe").err;
    assert_contains(err, run("printf savelore.yaml:%s:", slips[_i][1]).out);
    assert_contains(err, slips[_i][2]);
}
END_TEST

START_TEST(utf_16_is_refused_by_name)
{
    start_project(HERO(""));
    assert_refused("iconv -t UTF-16 savelore.yaml >wide && savelore check --config wide", "UTF-16");
    assert_refused(
        "iconv -t UTF-16BE savelore.lock >wide && mv wide savelore.lock && savelore check",
        "UTF-16");
}
END_TEST

START_TEST(paths_count_from_the_config)
{
    write_file("game/" SCHEMA, HERO(""));
    write_file("game/settings/saves.yaml", "sources: [../schemas]");
    write_file("game/savelore.yaml", SOURCES);
    assert_contains(run_expecting(0, "savelore describe --config game/settings/saves.yaml").out,
                    "hero");
    assert_contains(run_expecting(0, "mkdir -p game/a/b && cd game/a/b && savelore describe").out,
                    "hero");
    assert_refused("savelore describe --config none.yaml", "cannot read none.yaml");
}
END_TEST

START_TEST(numbers_have_limits)
{
    const char *const line =
        "echo '" SOURCES
        "limits: {roots: %d, record_bytes: %u}' >savelore.yaml && savelore describe";
    write_schema();
    run_expecting(0, line, MAX_ROOT_LIMIT, SVL_MAX_RECORD_BYTES);
    run_expecting(0, line, 1, 1U);
    assert_contains(run_expecting(2, line, MAX_ROOT_LIMIT + 1, 1U).err, "from 0 to 65535");
    assert_contains(run_expecting(2, line, 1, SVL_MAX_RECORD_BYTES + 1).err,
                    "from 1 to 1073741824");
    assert_contains(run_expecting(2, line, 1, 0U).err, "from 1 to 1073741824");
}
END_TEST

START_TEST(size_has_a_limit)
{
    write_schema();
    run_expecting(
        0,
        "(echo '" SOURCES "retired:'; seq 30000 | sed 's/.*/  hero.Field&: gone/'; "
        "tr '\\0' '#' </dev/zero | head -c %d) | head -c %d >savelore.yaml && savelore describe",
        MAX_CONFIG_BYTES, MAX_CONFIG_BYTES);
    assert_refused("echo >>savelore.yaml && savelore describe", "larger than the limit of 1 MiB");
}
END_TEST

START_TEST(a_path_has_a_limit)
{
    const char *const line = "(printf 'sources: [schemas'; head -c %d /dev/zero | tr '\\0' /; echo "
                             "']') >savelore.yaml && savelore describe";
    const int slashes = MAX_CONFIG_PATH_BYTES - (int)strlen("schemas");
    write_schema();
    assert_contains(run_expecting(0, line, slashes).out, "class hero");
    assert_contains(run_expecting(2, line, slashes + 1).err, "longer than 4095 bytes");
}
END_TEST

START_TEST(depth_has_a_limit)
{
    const char *const line =
        "(head -c %d /dev/zero | tr '\\0' '['; head -c %d /dev/zero | tr '\\0' ']') "
        ">savelore.yaml && savelore describe";
    assert_contains(run_expecting(2, line, MAX_DOCUMENT_DEPTH, MAX_DOCUMENT_DEPTH).err,
                    "a config must be");
    assert_contains(run_expecting(2, line, MAX_DOCUMENT_DEPTH + 1, MAX_DOCUMENT_DEPTH + 1).err,
                    "nested more than 16 deep");
    assert_contains(run_expecting(2, line, 500000, 500000).err, "nested more than 16 deep");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *const suite = sandbox_suite("config", &tests);
    tcase_add_loop_test(tests, each_way_to_save_it_reads_the_same, 0, COUNT(configs));
    tcase_add_loop_test(tests, a_slip_is_named_at_its_place, 0, COUNT(slips));
    tcase_add_test(tests, utf_16_is_refused_by_name);
    tcase_add_test(tests, paths_count_from_the_config);
    tcase_add_test(tests, numbers_have_limits);
    tcase_add_test(tests, size_has_a_limit);
    tcase_add_test(tests, a_path_has_a_limit);
    tcase_add_test(tests, depth_has_a_limit);
    return suite;
}
