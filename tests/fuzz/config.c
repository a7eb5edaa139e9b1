/* A savelore.yaml, applied to a schema whose names differ from its published ones. Whatever the
 * gate then lets through must publish. */
#include "project/entries.h"
#include "publishing.h"
#include "resolve/load.h"

static const char published[] =
    "e := enum<persistable><open>{A, B}\n"
    "s := struct<persistable>{X:int = 0}\n"
    "u := union<persistable><open>{A:s, B:void}\n"
    "c := class<final><persistable>{A:int = 0, B:e = e.A, S:s = s{X := 1}, U:u = u.A(s{})}\n"
    "var R:weak_map(player, c) = map{}\n";

static const char edited[] =
    "e := enum<persistable><open>{B, C}\n"
    "t := struct<persistable>{X:int = 0}\n"
    "u := union<persistable><open>{B:void, C:t}\n"
    "c := class<final><persistable>{C:int = 0, B:e = e.C, S:t = t{X := 1}, U:u = u.C(t{})}\n"
    "var Q:weak_map(player, c) = map{}\n"
    "var W:weak_map(player, [t]c) = map{}\n"
    "var V:weak_map(session, c) = map{}\n";

static struct schema *load(const char *text, struct report *report)
{
    const struct module_source source = {source_new(report->pool, "a.verse", text, strlen(text)),
                                         ""};
    return schema_load(&source, 1, report);
}

static void apply(const struct config *config, struct report *report)
{
    struct text file = text_new(report->pool);
    text_add(&file, empty_lock);
    file = with_release(file, "1", load(published, report));
    const struct lock *const lock = read_lock(file);
    struct schema *const schema = load(edited, report);
    entries_apply(config, schema, lock, report);
    const struct report findings = changes_since(report->pool, lock, schema);
    if (report->error_count == 0 && findings_count(&findings, RULE_IS_BREAKING) == 0)
        require_publishable(file, schema);
    entries_apply_loosely(config, load(published, report), report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct pool pool = {0};
    struct report report = {.pool = &pool};
    struct text messages = text_new(&pool);
    const struct config *const config =
        config_read(source_new(&pool, CONFIG_NAME, (const char *)data, size), ".", &report);
    REQUIRE(!config == (report.error_count > 0));
    if (config)
        apply(config, &report);
    for (size_t i = 0; i < report.count; i++)
        diagnostic_print(&messages, report.items[i], false);
    pool_free(&pool);
    return 0;
}
