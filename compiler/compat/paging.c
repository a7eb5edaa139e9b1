/* Paging goes one way: the store splits a map into entries, and nothing joins them again. */
#include "compat/paging.h"

#include "model/keys.h"

static void add_unpaged(const struct comparison *comparison, const struct pair *pair,
                        const char *key)
{
    struct pool *const pool = comparison->pool;
    const struct line *const line = comparison->old->line;
    struct diagnostic *const finding =
        add_finding(comparison, RULE_ROOT_UNPAGED, pair, "is no longer paged");
    finding->key = key;
    finding->note =
        pool_format(pool, "%s keep each entry as a record of its own, and would not load",
                    saves_since(comparison, line ? lock_history(pool, line, key).first : NULL));
    finding->help = pool_format(pool,
                                "keep %s under `paged:` in " CONFIG_NAME
                                ". To have the whole map in memory,\nlist its keys and get each",
                                pair->now->name);
}

static void add_paged(const struct comparison *comparison, const struct pair *pair, const char *key)
{
    struct diagnostic *const change =
        add_finding(comparison, RULE_ROOT_PAGED, pair, "is now paged");
    change->key = key;
    change->note = "existing saves keep every entry, and are split when they are first loaded";

    struct diagnostic *const warning =
        add_finding(comparison, RULE_PAGING_ONE_WAY, pair, "becomes paged, which cannot be undone");
    warning->key = key;
    warning->note = pool_format(
        comparison->pool,
        "the store splits %s at the first join, and keeps each as a @migration copy.\n"
        "From then on, a build where the root is not paged refuses the save as newer, and leaves "
        "it untouched.\n"
        "The map's order of insertion is not kept",
        saves_holding(comparison, pair));
    warning->help = "ship it in a release that you will not roll back. If the order matters, keep "
                    "it in the entries first";
}

void compare_paging(const struct comparison *comparison, const struct pair *pair)
{
    const struct root *const old = pair->old->root;
    if (old->is_paged == pair->now->root->is_paged || !comparison->old->has_config ||
        !comparison->now->has_config)
        return;
    const char *const key = paging_key(comparison->pool, old->stored_name);
    if (old->is_paged)
        add_unpaged(comparison, pair, key);
    else
        add_paged(comparison, pair, key);
}
