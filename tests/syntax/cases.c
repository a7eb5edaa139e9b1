/* Runs each file and folder in cases/, as it stands and as editors would save it. Comments in it
 * say what is expected:
 *
 *     # declares: NAME...   all the types and roots; a case without this has errors
 *     # is: TEXT            a type, field or root on this line is described so
 *     # error: TEXT         the one error on this line says so; no other line has an error
 *     # help: TEXT          and its help or note says so */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "loading.h"
#include "model/spell.h"
#include "model/validate.h"

static glob_t cases;

static const struct variant {
    const char *name, *start, *newline, *odd_newline, *indent;
    bool drops_last_newline;
} variants[] = {
    {"as it stands", "", "\n", "\n", "    ", false},
    {"CRLF", "", "\r\n", "\r\n", "    ", false},
    {"CRLF and LF", "", "\r\n", "\n", "    ", false},
    {"BOM", "\xEF\xBB\xBF", "\n", "\n", "    ", false},
    {"tabs", "", "\n", "\n", "\t", false},
    {"narrow indent", "", "\n", "\n", " ", false},
    {"trailing blanks", "", " \t\n", " \n", "    ", false},
    {"no last newline", "", "\n", "\n", "    ", true},
};

static const char *line_of(const struct source *source, size_t number)
{
    const char *const start = source->text + source->line_starts[number - 1];
    return pool_copy(&pool, start, strcspn(start, "\n"));
}

/* Returns what follows the mark on a line, up to any `# help:`, or NULL. */
static const char *expected(const char *line, const char *mark)
{
    const char *const found = strstr(line, mark);
    if (!found)
        return NULL;
    const char *const text = found + strlen(mark);
    const char *const help = strstr(text, " # help: ");
    return help ? pool_copy(&pool, text, (size_t)(help - text)) : text;
}

/* The expectations are left out, so that they cannot change how a line ends. */
static const struct source *vary(const struct source *source, const struct variant *variant)
{
    struct text out = text_new(&pool);
    text_add(&out, variant->start);
    for (size_t number = 1; number < source->line_count; number++) {
        const char *line = line_of(source, number);
        for (; strncmp(line, "    ", 4) == 0; line += 4)
            text_add(&out, variant->indent);
        const char *const mark = strstr(line, strstr(line, " # is: ") ? " # is: " : " # error: ");
        text_add_bytes(&out, line,
                       mark && variant != variants ? (size_t)(mark - line) : strlen(line));
        if (number + 1 < source->line_count || !variant->drops_last_newline)
            text_add(&out, number % 2 ? variant->odd_newline : variant->newline);
    }
    return source_new(&pool, source->path, out.data, out.size);
}

static const char *location_name(struct location location)
{
    return pool_format(&pool, "%s:%zu", location.source->path, location_position(location).line);
}

static void note(struct table *found, struct location location, const char *description)
{
    table_set(&pool, found, pool_format(&pool, "%s %s", location_name(location), description), "");
}

static void note_definition(struct table *found, const struct definition *definition)
{
    struct text out = text_new(&pool);
    text_format(&out, "%s%s %s", definition->is_open ? "open " : "",
                svl_kinds[definition->kind].spelling, definition->name);
    for (size_t i = 0; i < definition->field_count; i++) {
        const struct field *const field = &definition->fields[i];
        text_format(&out, " %s", field->name);
        if (field->type)
            note(found, field->location,
                 pool_format(&pool, "%s%s%s", type_show(&pool, field->type),
                             field->initial ? " = " : "",
                             field->initial ? value_show(&pool, field->initial) : ""));
    }
    note(found, definition->location, out.data);
}

/* Adds a key to `found` for the location and description of each thing in the schema. Returns how
 * many types and roots there are. */
static size_t describe(const struct schema *schema, struct table *found)
{
    size_t count = schema->root_count;
    for (size_t i = 0; i < schema->definition_count; i++) {
        count += !schema->definitions[i]->is_builtin;
        note_definition(found, schema->definitions[i]);
    }
    for (size_t i = 0; i < schema->root_count; i++)
        note(found, schema->roots[i]->location,
             pool_format(&pool, "%sroot %s", schema->roots[i]->is_session ? "session " : "",
                         type_show(&pool, schema->roots[i]->type)));
    return count;
}

struct run {
    const struct schema *schema;
    struct table found;
    size_t name_count;
    size_t expectations, expected_errors;
    struct text faults;
};

static void check_declared(struct run *run, const char *where, const char *names)
{
    size_t count = 0;
    for (char *name = strtok(pool_string(&pool, names), " "); name;
         name = strtok(NULL, " "), count++)
        if (!run->schema ||
            (!schema_find(run->schema, name) && !schema_find_root(run->schema, name)))
            text_format(&run->faults, "%s: no %s\n", where, name);
    if (count != run->name_count)
        text_format(&run->faults, "%s: %zu names are declared\n", where, run->name_count);
}

static bool holds(const char *text, const char *part)
{
    return text && strstr(text, part);
}

static void check_error(struct run *run, const char *where, const char *message, const char *help)
{
    run->expected_errors++;
    for (size_t i = 0; i < report.count; i++) {
        const struct diagnostic *const error = report.items[i];
        if (strcmp(location_name(error->location), where) == 0 && holds(error->message, message) &&
            (!help || holds(error->help, help) || holds(error->note, help)))
            return;
    }
    text_format(&run->faults, "%s: no error \"%s\" with its help\n", where, message);
}

static void check_line(struct run *run, const char *where, const char *line)
{
    const char *const names = expected(line, "# declares:");
    const char *const description = expected(line, "# is: ");
    const char *const message = expected(line, "# error: ");
    run->expectations += names || message;
    if (names)
        check_declared(run, where, names);
    if (description && !table_get(&run->found, pool_format(&pool, "%s %s", where, description)))
        text_format(&run->faults, "%s: nothing is %s\n", where, description);
    if (message)
        check_error(run, where, message, expected(line, "# help: "));
}

static void run_variant(const struct source_set *written, const struct variant *variant)
{
    struct source_set set = {0};
    for (size_t i = 0; i < written->count; i++) {
        const struct module_source item = {vary(written->items[i].source, variant),
                                           written->items[i].module};
        PUSH(&pool, set.items, set.count, item);
    }
    struct run run = {.schema = load_set(&set), .faults = text_new(&pool)};
    if (run.schema && schema_validate(run.schema, &report) &&
        schema_check_roots(run.schema, DEFAULT_ROOT_LIMIT, &report))
        run.name_count = describe(run.schema, &run.found);
    for (size_t i = 0; i < written->count; i++) {
        const struct source *const source = written->items[i].source;
        for (size_t number = 1; number < source->line_count; number++)
            check_line(&run, pool_format(&pool, "%s:%zu", source->path, number),
                       line_of(source, number));
    }
    ck_assert_uint_gt(run.expectations, 0);
    if (run.faults.size > 0 || report.count != run.expected_errors) {
        fprintf(stderr, "%s%s", run.faults.data, printed_report());
        ck_abort_msg("%s, %s: %zu errors, of %zu expected", written->visited[0], variant->name,
                     report.count, run.expected_errors);
    }
}

START_TEST(a_case_gives_what_its_comments_say)
{
    struct source_set written = {0};
    ck_assert(sources_add_path(&written, cases.gl_pathv[_i], NULL, &report));
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        run_variant(&written, &variants[i]);
}
END_TEST

Suite *test_suite(void)
{
    TCase *test_case;
    Suite *const suite = loading_suite("cases", &test_case);
    glob(pool_format(&pool, "%s/tests/syntax/cases/*", getenv("SOURCE_ROOT")), 0, NULL, &cases);
    tcase_add_loop_test(test_case, a_case_gives_what_its_comments_say, 0, (int)cases.gl_pathc);
    return suite;
}
