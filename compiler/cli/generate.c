/* `savelore generate`: a schema as a C header and source file. */
#include <string.h>

#include "cli/gate.h"
#include "support/files.h"
#include "support/paths.h"

/* Escapes the path as Make, Ninja and CMake expect in a depfile. */
static void add_make_path(struct text *out, const char *path)
{
    for (; *path; path++) {
        if (strchr(" \t#:$", *path))
            text_add_char(out, *path == '$' ? '$' : '\\');
        text_add_char(out, *path);
    }
}

static bool holds_source(struct pool *pool, const struct source_set *set, const char *folder)
{
    for (size_t i = 0; i < set->count; i++)
        if (path_below(folder, path_absolute(pool, set->items[i].source->path)))
            return true;
    return false;
}

/* Finds the largest folder around the output that holds no source, or gives NULL. */
static const char *build_tree(struct pool *pool, const struct source_set *set, const char *out)
{
    const char *tree = NULL;
    for (; *out == '/' && out[1] && set->count > 0 && !holds_source(pool, set, out);
         out = path_folder(pool, out))
        tree = out;
    return tree;
}

/* Source folders are listed too, so that a new file is noticed, except those that each build
 * changes. Each input also gets an empty rule, without which Make would stop at a deleted one. */
static bool write_depfile(const char *path, const char *stem, const struct workspace *workspace,
                          struct report *report)
{
    struct pool *const pool = report->pool;
    const struct config *const config = workspace->project.config;
    const struct source_set *const set = &workspace->sources.sources;
    const char *const out = path_absolute(pool, path_folder(pool, stem));
    const char *const tree = build_tree(pool, set, out);
    const char **inputs = NULL;
    size_t count = 0;
    for (size_t i = 0; i < set->visited_count; i++) {
        const char *const input = path_absolute(pool, set->visited[i]);
        if (strcmp(input, out) != 0 && !(tree && path_below(tree, input)))
            PUSH(pool, inputs, count, input);
    }
    if (config->source) {
        PUSH(pool, inputs, count, path_absolute(pool, config->source->path));
        PUSH(pool, inputs, count, path_absolute(pool, config->lock));
    }
    struct text rule = text_new(pool);
    struct text empty_rules = text_new(pool);
    add_make_path(&rule, pool_format(pool, "%s.c", stem));
    text_add_char(&rule, ' ');
    add_make_path(&rule, pool_format(pool, "%s.h", stem));
    text_add_char(&rule, ':');
    for (size_t i = 0; i < count; i++) {
        const char *const input = inputs[i];
        if (strpbrk(input, "\r\n")) {
            report_error(report, nowhere, "a depfile cannot name %s, which holds a line break",
                         input);
            return false;
        }
        text_add(&rule, " \\\n  ");
        add_make_path(&rule, input);
        add_make_path(&empty_rules, input);
        text_add(&empty_rules, ":\n");
    }
    text_format(&rule, "\n%s", empty_rules.data);
    return file_write(path, rule.data, rule.size, report);
}

/* The two files belong together, so the first is put back if the second cannot be written. */
static bool write_pair(const char *stem, const struct emitted *code, struct report *report)
{
    const char *const source = pool_format(report->pool, "%s.c", stem);
    const char *const header = pool_format(report->pool, "%s.h", stem);
    struct report ignored = {.pool = report->pool};
    struct text old;
    const bool had_source = file_read(source, SIZE_MAX, &old, &ignored);
    if (!file_write(source, code->source.data, code->source.size, report))
        return false;
    if (file_write(header, code->header.data, code->header.size, report))
        return true;
    if (had_source)
        file_write(source, old.data, old.size, report);
    else
        remove(source);
    return false;
}

static enum exit_status run_generate(struct invocation *invocation)
{
    struct report *const report = invocation->report;
    struct workspace workspace;
    if (!gate_open(&workspace, invocation, 0))
        return STATUS_FAILED;
    const enum exit_status status = gate_guard(&workspace, false);
    if (status != STATUS_FINE)
        return status;

    const struct emit_options options = workspace_emit_options(
        &workspace, flag_value(invocation, "name"), flag_value(invocation, "prefix"));
    const char *const out = flag_value(invocation, "out");
    const char *const depfile = flag_value(invocation, "depfile");
    const char *const stem = path_join(invocation->pool, out ? out : ".", options.name);
    struct emitted code;
    const bool is_written = emit_c(workspace.sources.schema, &options, &code, report) &&
                            (!out || folder_make(out, report)) &&
                            (!depfile || write_depfile(depfile, stem, &workspace, report)) &&
                            write_pair(stem, &code, report);
    return is_written ? STATUS_FINE : STATUS_FAILED;
}

const struct command generate_command = {
    .name = "generate",
    .operands = "[PATH...]",
    .max_operands = SIZE_MAX,
    .summary = "write the C for a schema",
    .details = "Writes NAME.h and NAME.c, and prints nothing on success. A file that would not "
               "change keeps its time. In a project, it checks the schema against the lock first, "
               "and writes nothing if a change would break a published save.\n" PATH_DETAILS,
    .example = "savelore generate --out generated\n"
               "savelore generate profile.verse --name profile --prefix game",
    .flags =
        {
            {.name = "out", .value = "DIR", .help = "the folder to write to (default: this one)"},
            {.name = "name",
             .value = "NAME",
             .help = "of the two files (default: the config's, or save)"},
            {.name = "prefix",
             .value = "PREFIX",
             .help = "of every C name (default: the config's, or NAME)"},
            {.name = "depfile",
             .value = "FILE",
             .help = "also list what was read, for Make, Ninja or CMake"},
            CONFIG_FLAG,
        },
    .run = run_generate,
};
