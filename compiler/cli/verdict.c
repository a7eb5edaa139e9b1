/* Loads a save as a game would, and words the outcome. */
#include "cli/verdict.h"

#include <string.h>

#include "saves/damage.h"
#include "saves/refinements.h"

/* Returns why the save does not load, or NULL. */
static const char *find_fault(struct pool *pool, const struct catalog *catalog, struct save *save,
                              struct report *warnings)
{
    size_t size = 0;
    if (save->is_bare && !save->descriptor)
        return "this JSON has no layout: give its type with --type";
    if (save->error.status == SVL_OK && !save->descriptor) {
        /* A game keeps a root that it does not know, and loads the others. */
        if (!save->root)
            return pool_format(pool, "it holds %s, which the schema does not have", save->type);
        report_warning(warnings, nowhere, "%s: the schema has no such root", save->label);
        return NULL;
    }
    if (save->error.status == SVL_OK && save_load(save, &size, &save->error) == SVL_OK) {
        const char *const out_of_range = refinements_check(pool, catalog, save);
        if (out_of_range)
            report_warning(warnings, nowhere, "%s loads, but %s", save->label, out_of_range);
        if (size == SIZE_MAX)
            report_warning(warnings, nowhere,
                           "%s loads, but then takes more than 1 GiB, so it cannot be saved again",
                           save->label);
        else if (size > save->descriptor->limit)
            report_warning(
                warnings, nowhere,
                "%s loads, but its %zu bytes are over the limit of %u, so it cannot grow",
                save->label, size, (unsigned)save->descriptor->limit);
        return NULL;
    }
    const char *const where = save_is_damaged(save) ? damage_locate(pool, save) : NULL;
    return pool_format(pool, "%s%s%s", error_spell(pool, &save->error), where ? "; " : "",
                       where ? where : "");
}

void verdict_add_fault(struct text *out, const char *label, const char *fault)
{
    text_add_printable(out, label, strlen(label));
    text_add(out, ": ");
    text_add_printable(out, fault, strlen(fault));
    text_add_char(out, '\n');
}

bool verdict_on_save(struct pool *pool, const struct catalog *catalog, struct save *save,
                     struct text *out, struct report *warnings)
{
    const char *const fault = find_fault(pool, catalog, save, warnings);
    if (fault)
        verdict_add_fault(out, save->label, fault);
    return !fault;
}

enum exit_status verdict_on_all(const struct save_job *job, size_t loaded, size_t refused)
{
    const struct invocation *const invocation = job->invocation;
    const size_t total = loaded + refused;
    if (total > 0 && job->catalog.has_migrations)
        text_add(invocation->out, "This ran no migrations: only the game can.\n");
    if (total > 0)
        text_format(invocation->out, "%zu of %zu %s\n", loaded, total,
                    total == 1 ? "save loads" : "saves load");
    if (invocation->report->error_count > 0)
        return STATUS_FAILED;
    return refused > 0 ? STATUS_FOUND : STATUS_FINE;
}
