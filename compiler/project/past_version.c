/* Loads a project's schema as a git revision has it. */
#include "project/past_version.h"

#include <string.h>

#include "project/git_sources.h"
#include "project/repository.h"
#include "support/paths.h"

static bool add_git_sources(const struct project *project, const struct revision *revision,
                            struct source_set *set, struct report *report)
{
    const struct config_entries *const listed = &project->config->sources;
    set->config = project->config;
    bool is_read = listed->count + project->path_count > 0 ||
                   git_add_sources(revision, project->config->folder, set, report);
    for (size_t i = 0; is_read && i < listed->count; i++)
        is_read = git_add_sources(revision, listed->items[i].key, set, report);
    for (size_t i = 0; is_read && listed->count == 0 && i < project->path_count; i++)
        is_read = git_add_sources(revision, project->paths[i], set, report);
    return is_read;
}

static void add_entries(struct pool *pool, struct config_entries *to, struct config_entries from)
{
    for (size_t i = 0; i < from.count; i++)
        PUSH(pool, to->items, to->count, from.items[i]);
}

static bool can_load(struct pool *pool, const struct source_set *set)
{
    struct report ignored = {.pool = pool};
    return schema_load(set->items, set->count, &ignored) != NULL;
}

/* Finds the sources by the config of that time. If they do not load, the cause may be copies that
 * have been excluded since. */
static bool add_past_sources(const struct project *project, const struct config *config,
                             const struct revision *revision, struct source_set *set,
                             struct report *report)
{
    struct pool *const pool = report->pool;
    const struct config_entries today = project->config->exclude;
    struct project then = *project;
    then.config = config;
    if (!add_git_sources(&then, revision, set, report))
        return false;
    if (config == project->config || today.count == 0 || can_load(pool, set))
        return true;
    struct config *const wider = NEW(pool, struct config);
    *wider = *config;
    wider->exclude = (struct config_entries){0};
    add_entries(pool, &wider->exclude, config->exclude);
    add_entries(pool, &wider->exclude, today);
    then.config = wider;
    *set = (struct source_set){0};
    return add_git_sources(&then, revision, set, report);
}

/* Stands in for a project that the revision does not have yet. */
static const struct source *no_releases(struct pool *pool, const char *label)
{
    return source_new(pool, label, empty_lock, strlen(empty_lock));
}

/* A revision with no config had no paged root, so its saves hold each map whole. */
static void forget_paging(struct schema *schema)
{
    for (size_t i = 0; i < schema->root_count; i++)
        schema->roots[i]->is_paged = false;
}

bool schema_version_at(const struct project *project, const struct revision *revision,
                       enum preference preference, struct schema_version *version,
                       struct report *report)
{
    struct pool *const pool = report->pool;
    const char *const label = pool_format(pool, "git:%s", revision->name);
    struct past_project past;
    *version = (struct schema_version){.label = label};
    if (!find_past_project(project, revision, &past, report))
        return false;
    if (!past.is_new && !(past.lock && preference == PREFER_LOCK) &&
        !add_past_sources(project, past.config, revision, &version->sources, report))
        return false;
    struct report ignored = {.pool = pool};
    /* Before a project began, sources that do not load cannot have made any save. */
    const bool is_before_project =
        project->config->source && past.config == project->config && !past.lock;
    const bool has_sources =
        version->sources.count > 0 && (!is_before_project || can_load(pool, &version->sources));
    const bool is_absent =
        !has_sources && !past.lock && project->config->source && !past.has_lost_sources;
    const struct source *const file = is_absent ? no_releases(pool, label) : past.lock;
    const struct lock *const lock = file ? lock_read(file, has_sources ? &ignored : report) : NULL;
    if (file && !has_sources && !schema_version_of_lock(pool, lock, version))
        return false;
    version->label = is_absent ? label : version->label;
    version->published = lock;
    version->revision = *revision;
    version->is_from_git = true;
    version->is_absent = is_absent;
    if (version->line)
        return true;
    struct schema *const schema = schema_version_load(past.config, version, report);
    if (schema && past.config == project->config)
        forget_paging(schema);
    return schema != NULL;
}

bool project_find_revision(const struct project *project, const char *name,
                           struct revision *revision, struct report *report)
{
    const char *folder = project->config->folder;
    if (!project->config->source && project->path_count > 0)
        folder = path_is_folder(project->paths[0]) ? project->paths[0]
                                                   : path_folder(report->pool, project->paths[0]);
    return git_find_revision(folder, name, revision, report);
}

/* A revision with no config had no `renamed` entry, so its saves have the names of its sources. */
static void forget_renames(struct schema *schema)
{
    for (size_t i = 0; i < schema->definition_count; i++) {
        struct definition *const type = schema->definitions[i];
        type->stored_name = type->name;
        for (size_t j = 0; j < type->field_count; j++)
            type->fields[j].stored_name = type->fields[j].name;
    }
    for (size_t i = 0; i < schema->root_count; i++)
        schema->roots[i]->stored_name = schema->roots[i]->name;
}

bool schema_version_to_record(const struct project *project, const char *revision,
                              struct schema_version *version, struct report *report)
{
    struct pool *const pool = report->pool;
    struct past_project past;
    *version = (struct schema_version){.label = pool_format(pool, "git:%s", revision),
                                       .is_from_git = true};
    if (!project_find_revision(project, revision, &version->revision, report) ||
        !find_past_project(project, &version->revision, &past, report))
        return false;
    struct config *const config = NEW(pool, struct config);
    *config = *past.config;
    config->retired = (struct config_entries){0};
    add_entries(pool, &config->retired, past.config->retired);
    add_entries(pool, &config->retired, project->config->retired);
    if (project->path_count > 0)
        config->sources.count = 0;
    if (!add_past_sources(project, config, &version->revision, &version->sources, report) ||
        (past.lock && !(version->published = lock_read(past.lock, report))))
        return false;
    struct schema *const schema = schema_version_load(config, version, report);
    if (schema && past.config == project->config) {
        forget_renames(schema);
        forget_paging(schema);
    }
    if (version->sources.count == 0)
        report->items[report->count - 1]->help =
            "if they were elsewhere then, add those paths after the revision";
    return schema != NULL;
}
