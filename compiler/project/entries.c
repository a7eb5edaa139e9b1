/* Applies a config's entries to a schema.
 *
 * Entries stay in the file for good, so a key may use a name that the source has since left behind.
 * Such an entry is followed like a link: with `Coins: Gold` and `Gold: Glod`, Coins is stored as
 * Glod. A name that the source declares ends the chain, so that names can be swapped or shifted.
 * An entry for a module stands for one on each type and root in it that has none of its own. */
#include "project/entries.h"

#include <string.h>

#include "model/keys.h"
#include "model/modules.h"
#include "model/names.h"
#include "model/paging.h"
#include "project/lock_history.h"
#include "support/suggest.h"

enum {
    MAX_RENAMINGS = 64,   /* in one chain */
    MAX_SUGGESTIONS = 16, /* in a run, since each looks at every name */
};

struct applier {
    struct pool *pool;
    const struct config *config;
    struct schema *schema;
    const struct lock *lock;
    bool is_loose; /* entries that do not fit are passed over */
    struct report *report;
    struct table renamings; /* from a qualified name to the name before it */
    struct table types;     /* from a stored name to its definition */
    struct table roots;     /* from a stored name to its root */
    struct table taken;     /* the qualified stored names of all that is retired or renamed */
    struct table revived;   /* qualified names from the middle of a chain that are declared again */
    struct table modules;   /* see find_modules */
    struct table moved;     /* the modules whose entries have been followed */
    size_t suggestions;
};

/* What a key names: a member of `owner`, or a type or root if that is NULL. */
struct target {
    struct definition *owner;
    const char *name;
};

static const char *full_name(const struct applier *applier, struct target target)
{
    return qualified_name(applier->pool, target.owner ? target.owner->name : NULL, target.name);
}

/* Returns where the target's stored name is kept, or NULL if the schema does not declare it. */
static const char **stored_name_of(const struct schema *schema, struct target target)
{
    if (target.owner) {
        struct field *const field = definition_find_field(target.owner, target.name);
        return field ? &field->stored_name : NULL;
    }
    struct definition *const definition = schema_find(schema, target.name);
    struct root *const root = schema_find_root(schema, target.name);
    return definition ? &definition->stored_name : root ? &root->stored_name : NULL;
}

/* Takes a target by its stored name. Returns its key, or NULL if no release has it. */
static const char *published_key(const struct applier *applier, struct target first)
{
    if (!applier->lock)
        return NULL;
    const char *key = first.name;
    if (first.owner)
        key = member_key(applier->pool, first.owner->stored_name, first.name);
    else if (!lock_mentions(applier->lock, key))
        key = root_key(applier->pool, first.name);
    return lock_mentions(applier->lock, key) ? key : NULL;
}

/* Returns the name that a type or root had by the entry of the innermost module that has one, or
 * NULL. `has_moved` tells that a module's entry has just led to this name. */
static const char *name_before_move(struct applier *applier, const char *name, bool has_moved)
{
    struct pool *const pool = applier->pool;
    const char *module = name;
    const char *before = NULL;
    while (!before && (module = module_around(pool, module)) != NULL)
        before = table_get(&applier->renamings, module);
    if (!before || (has_moved && table_get(&applier->modules, module)))
        return NULL;
    /* A module may have moved up, and then a name that is in its old place is an old one. */
    if (!stored_name_of(applier->schema, (struct target){NULL, name}) &&
        name_inside(module, before) && name_inside(before, name))
        return NULL;
    table_set(pool, &applier->moved, module, before);
    return qualified_name(pool, strcmp(before, TOP_MODULE) == 0 ? NULL : before,
                          name_inside(module, name));
}

/* Follows the chain of `renamed` entries from the target, as far as a name that the source
 * declares. Returns whether it followed at least one, and the chain had an end. */
static bool follow_entries(struct applier *applier, struct target *target, size_t *steps)
{
    const size_t start = *steps;
    bool has_moved = false;
    while (*steps < MAX_RENAMINGS &&
           (*steps == start || !stored_name_of(applier->schema, *target))) {
        const char *const own = table_get(&applier->renamings, full_name(applier, *target));
        const char *const before =
            own || target->owner ? own : name_before_move(applier, target->name, has_moved);
        has_moved = !own;
        if (!before || strcmp(before, target->name) == 0)
            break;
        target->name = before;
        ++*steps;
    }
    return *steps > start && *steps < MAX_RENAMINGS;
}

/* Returns the target under the name that it was first published with.
 *
 * A declared name in the middle of a chain is either a shifted name or a new declaration, and only
 * the lock can tell which. If it is new, the chain runs on past it, and the two stored names clash.
 * So having a lock can bring an error, but never changes what is stored. */
static struct target first_name(struct applier *applier, struct target target)
{
    size_t steps = 0;
    follow_entries(applier, &target, &steps);
    struct target published = target;
    while (!published_key(applier, published))
        if (!follow_entries(applier, &published, &steps))
            return target;
    if (published.name != target.name)
        table_set(applier->pool, &applier->revived, full_name(applier, target), target.name);
    return published;
}

static struct target find_target(struct applier *applier, const char *key)
{
    const struct target whole = {NULL, key};
    const char *const dot = strrchr(key, '.');
    if (!dot || stored_name_of(applier->schema, whole))
        return whole;
    const struct target prefix = {NULL, pool_copy(applier->pool, key, (size_t)(dot - key))};
    struct definition *owner = schema_find(applier->schema, prefix.name);
    if (!owner)
        owner = table_get(&applier->types, first_name(applier, prefix).name);
    return owner ? (struct target){owner, dot + 1} : whole;
}

static const char *suggest_name(struct applier *applier, struct target target, bool only_roots)
{
    const struct schema *const schema = applier->schema;
    struct suggestion suggestion = {.typed = target.name};
    if (applier->suggestions++ >= MAX_SUGGESTIONS)
        return NULL;
    for (size_t i = 0; target.owner && i < target.owner->field_count; i++)
        suggestion_offer(&suggestion, target.owner->fields[i].name);
    for (size_t i = 0; !target.owner && !only_roots && i < schema->definition_count; i++)
        suggestion_offer(&suggestion, schema->definitions[i]->name);
    for (size_t i = 0; !target.owner && i < schema->root_count; i++)
        suggestion_offer(&suggestion, schema->roots[i]->name);
    target.name = suggestion.best;
    return target.name
               ? pool_format(applier->pool, "did you mean `%s`?", full_name(applier, target))
               : NULL;
}

/* `guess` is the help to give, or NULL for the usual one. */
static void report_unmatched(const struct applier *applier, const struct config_entry *entry,
                             const char *why, const char *guess)
{
    if (applier->is_loose)
        return;
    struct diagnostic *const warning = report_warning(
        applier->report, entry->location, "the entry %s matches nothing: %s", entry->key, why);
    warning->rule = "entry-unmatched";
    warning->subject = entry->key;
    warning->help = guess ? guess
                          : "correct the entry. If what it names has been renamed or moved "
                            "since,\nkeep it, and add another for that";
}

/* Such an entry takes effect all the same, and testers may have saves that need it. */
static void report_unpublished(const struct applier *applier, const struct config_entry *entry,
                               const char *name)
{
    report_unmatched(applier, entry, pool_format(applier->pool, "no release has %s", name),
                     "if that name is misspelt, correct it. If not, keep the entry:\n"
                     "saves from builds that were never published may need it");
}

static void rename_target(struct applier *applier, struct target target)
{
    const char **const stored = stored_name_of(applier->schema, target);
    if (!stored || applier->config->renamed.count == 0)
        return;
    const struct target first = first_name(applier, target);
    *stored = first.name;
    if (first.name == target.name && !table_get(&applier->renamings, full_name(applier, target)))
        return;
    table_set(applier->pool, &applier->taken, full_name(applier, first), stored);
}

/* Types come first, since a member's key may call its type by an old name. */
static void apply_renamed(struct applier *applier)
{
    const struct config_entries *const entries = &applier->config->renamed;
    const struct schema *const schema = applier->schema;
    for (size_t i = 0; i < entries->count; i++)
        table_set(applier->pool, &applier->renamings, entries->items[i].key,
                  entries->items[i].value);
    applier->modules = find_modules(applier->pool, schema);
    for (size_t i = 0; i < schema->definition_count; i++) {
        const struct definition *const type = schema->definitions[i];
        if (!type->is_builtin)
            rename_target(applier, (struct target){NULL, type->name});
        table_set(applier->pool, &applier->types, type->stored_name, type);
    }
    for (size_t i = 0; i < schema->root_count; i++) {
        rename_target(applier, (struct target){NULL, schema->roots[i]->name});
        table_set(applier->pool, &applier->roots, schema->roots[i]->stored_name, schema->roots[i]);
    }

    struct target *const targets = pool_allocate(applier->pool, entries->count, sizeof *targets);
    for (size_t i = 0; i < entries->count; i++) {
        const char *const dot = strrchr(entries->items[i].value, '.');
        targets[i] = find_target(applier, entries->items[i].key);
        if (targets[i].owner)
            table_set(applier->pool, &applier->renamings, full_name(applier, targets[i]),
                      dot ? dot + 1 : entries->items[i].value);
    }
    for (size_t i = 0; i < entries->count; i++)
        if (targets[i].owner)
            rename_target(applier, targets[i]);
}

/* Without a lock, any name may have been published. */
static bool was_published(const struct applier *applier, struct target first)
{
    return !applier->lock || published_key(applier, first);
}

/* Returns the stored name of what the last release of a line calls `target`, or NULL. */
static const char *last_stored_name(const struct applier *applier, struct target target)
{
    for (size_t i = 0; i < applier->lock->line_count; i++) {
        const struct line *const line = &applier->lock->lines[i];
        /* In a schema whose names are swapped, `stored_name` is the name in the source. */
        const struct definition *const owner =
            target.owner ? schema_find(line->stored, target.owner->stored_name) : NULL;
        const struct target then = {owner ? schema_find(line->schema, owner->stored_name) : NULL,
                                    target.name};
        const char **const stored =
            owner || !target.owner ? stored_name_of(line->schema, then) : NULL;
        if (stored)
            return *stored;
    }
    return NULL;
}

/* If an entry's chain is broken, the comparison reports the declaration that it meant as removed,
 * unless another now has that stored name. This reports that case, and returns whether it did. */
static bool report_name_taken(const struct applier *applier, const struct config_entry *entry,
                              struct target target)
{
    const char *const name = full_name(applier, target);
    target.name = target.owner ? last_name(entry->value) : entry->value;
    target.name = last_stored_name(applier, target);
    if (!target.name)
        return false;
    const char **const stored = stored_name_of(applier->schema, target);
    if (!(stored && strcmp(*stored, target.name) == 0) &&
        !table_get(&applier->taken, full_name(applier, target)))
        return false;
    struct diagnostic *const error = report_error(
        applier->report, entry->location, "%s was %s, but something else has its stored name %s",
        name, entry->value, target.name);
    error->rule = "name-reused";
    error->subject = name;
    error->note = "what saves hold would be read as the other";
    error->help = pool_format(applier->pool, "write `%s: %s`, and give the other another name",
                              entry->key, target.name);
    return true;
}

static void check_renamed(struct applier *applier)
{
    for (size_t i = 0; i < applier->config->renamed.count; i++) {
        const struct config_entry *const entry = &applier->config->renamed.items[i];
        if (table_get(&applier->moved, entry->key))
            continue;
        const struct target target = find_target(applier, entry->key);
        const struct target first = first_name(applier, target);
        if (!table_get(&applier->taken, full_name(applier, first)))
            report_unmatched(applier, entry, "the sources declare nothing of that name",
                             suggest_name(applier, target, false));
        else if (!was_published(applier, first) && !report_name_taken(applier, entry, target))
            report_unpublished(applier, entry, full_name(applier, first));
    }
}

static void apply_retired(struct applier *applier)
{
    struct table retired = {0};
    for (size_t i = 0; i < applier->config->retired.count; i++) {
        const struct config_entry *const entry = &applier->config->retired.items[i];
        const struct target target = find_target(applier, entry->key);
        const struct target first = first_name(applier, target);
        const char *const name = full_name(applier, first);
        const bool is_declared =
            stored_name_of(applier->schema, target) || stored_name_of(applier->schema, first);
        if (!target.owner || target.owner->kind != SVL_TYPE_CLASS) {
            report_unmatched(applier, entry, "only a field of a class can be retired", NULL);
            continue;
        }
        /* Such an entry still applies, since nothing that is generated may depend on the lock. */
        if (!was_published(applier, first) && !is_declared)
            report_unpublished(applier, entry, name);
        if (!table_get(&retired, name) && !(applier->is_loose && is_declared)) {
            PUSH(applier->pool, target.owner->retired, target.owner->retired_count, first.name);
            table_set(applier->pool, &retired, name, entry);
            table_set(applier->pool, &applier->taken, name, entry);
        }
    }
    for (size_t i = 0; i < applier->schema->definition_count; i++)
        sort_retired(applier->schema->definitions[i]);
}

static struct root *find_root(struct applier *applier, const struct config_entry *entry,
                              const char *key)
{
    const struct target target = {NULL, entry->key};
    struct root *root = schema_find_root(applier->schema, entry->key);
    if (!root)
        root = table_get(&applier->roots, first_name(applier, target).name);
    if (!root && !applier->is_loose)
        report_error(applier->report, entry->location, "`%s` names %s, which is not a root", key,
                     entry->key)
            ->help = suggest_name(applier, target, true);
    return root;
}

static void apply_to_roots(struct applier *applier)
{
    const struct config *const config = applier->config;
    struct schema *const schema = applier->schema;
    for (size_t i = 0; i < schema->root_count; i++)
        schema->roots[i]->record_bytes = config->record_bytes;
    for (size_t i = 0; i < config->root_bytes.count; i++) {
        const struct config_entry *const entry = &config->root_bytes.items[i];
        struct root *const root = find_root(applier, entry, "limits.record_bytes");
        if (root)
            root->record_bytes = entry->number;
    }
    schema->record_bytes = schema->root_count == 0 ? config->record_bytes : 0;
    for (size_t i = 0; i < schema->root_count; i++)
        if (schema->roots[i]->record_bytes > schema->record_bytes)
            schema->record_bytes = schema->roots[i]->record_bytes;
    for (size_t i = 0; i < config->global.count; i++) {
        struct root *const root = find_root(applier, &config->global.items[i], "global");
        if (root)
            root->is_global = true;
    }
}

static void apply_paged(struct applier *applier)
{
    struct report ignored = {.pool = applier->pool};
    for (size_t i = 0; i < applier->config->paged.count; i++) {
        const struct config_entry *const entry = &applier->config->paged.items[i];
        struct root *const root = find_root(applier, entry, "paged");
        if (root)
            root->is_paged = root_check_paging(applier->schema, root, entry->location,
                                               applier->is_loose ? &ignored : applier->report);
    }
}

/* A type, member or root that has a stored name. */
struct claim {
    struct target target;
    const char *stored_name;
    struct location location;
};

static void report_reuse(const struct applier *applier, const struct claim *claim,
                         const char *other, const char *help)
{
    const char *const name = full_name(applier, claim->target);
    const char *const key =
        published_key(applier, (struct target){claim->target.owner, claim->stored_name});
    const char *first = NULL;
    for (size_t i = 0; key && !first && i < applier->lock->line_count; i++)
        first = lock_history(applier->pool, &applier->lock->lines[i], key).first;
    struct diagnostic *const error =
        report_error(applier->report, claim->location, "%s has the stored name of %s", name, other);
    error->rule = "name-reused";
    error->subject = name;
    error->note =
        pool_format(applier->pool, "saves%s%s hold %s, which would be read as this one",
                    first ? " from release " : " may", first ? first : "", claim->stored_name);
    error->help = help;
}

/* How a declaration came by its stored name. If two claim one name, then the one whose way is later
 * in this list had it first. */
enum seniority {
    REVIVED,
    UNDER_OWN_NAME,
    SENIOR_BY_ENTRY,
};

static enum seniority seniority(const struct applier *applier, const struct claim *claim)
{
    if (table_get(&applier->revived, full_name(applier, claim->target)))
        return REVIVED;
    return strcmp(claim->target.name, claim->stored_name) == 0 ? UNDER_OWN_NAME : SENIOR_BY_ENTRY;
}

static void add_claim(const struct applier *applier, struct table *claims, struct claim claim)
{
    const struct claim *const other = table_get(claims, claim.stored_name);
    struct claim *const kept = NEW(applier->pool, struct claim);
    *kept = claim;
    table_set(applier->pool, claims, claim.stored_name, kept);
    if (claim.target.owner && is_retired(claim.target.owner, claim.stored_name)) {
        report_reuse(applier, kept, "a retired field",
                     "to retire the field, delete it from the source; if it is a new one, give it "
                     "another name");
    } else if (other) {
        const bool is_newer = seniority(applier, kept) < seniority(applier, other) ||
                              seniority(applier, other) == SENIOR_BY_ENTRY;
        const struct claim *const newer = is_newer ? kept : other;
        report_reuse(applier, newer, full_name(applier, (is_newer ? other : kept)->target),
                     seniority(applier, newer) == REVIVED
                         ? "give it another name: `renamed:` in " CONFIG_NAME
                           " still has this one for the other"
                         : "give it another name");
    }
}

static void check_stored_names(const struct applier *applier)
{
    const struct schema *const schema = applier->schema;
    struct table types = {0};
    struct table roots = {0};
    for (size_t i = 0; i < schema->definition_count; i++) {
        struct definition *const type = schema->definitions[i];
        struct table members = {0};
        add_claim(applier, &types,
                  (struct claim){{NULL, type->name}, type->stored_name, type->location});
        for (size_t j = 0; j < type->field_count; j++) {
            const struct field *const field = &type->fields[j];
            add_claim(applier, &members,
                      (struct claim){{type, field->name}, field->stored_name, field->location});
        }
    }
    for (size_t i = 0; i < schema->root_count; i++) {
        const struct root *const root = schema->roots[i];
        add_claim(applier, &roots,
                  (struct claim){{NULL, root->name}, root->stored_name, root->location});
    }
}

static void apply(struct applier *applier)
{
    apply_renamed(applier);
    apply_retired(applier);
    check_renamed(applier);
    apply_to_roots(applier);
    apply_paged(applier);
    if (applier->config->renamed.count + applier->config->retired.count > 0)
        check_stored_names(applier);
}

void entries_apply(const struct config *config, struct schema *schema, const struct lock *lock,
                   struct report *report)
{
    apply(&(struct applier){report->pool, config, schema, lock, .report = report});
}

void entries_apply_loosely(const struct config *config, struct schema *schema,
                           struct report *report)
{
    apply(&(struct applier){report->pool, config, schema, .is_loose = true, .report = report});
}
