/* The accessors of roots. They are static inline, so a game that calls none needs no store. */
#include "emit/accessors.h"

const char *accessor_suffix(size_t index)
{
    static const char *const suffixes[] = {"has",   "get",     "edit", "arena", "set",
                                           "clear", "compact", "peek", NULL};
    return suffixes[index];
}

static void write_accessor(struct printer *out, const char *signature, const char *body)
{
    struct pool *const pool = out->text.pool;
    wrapped_line(out, pool_format(pool, "static inline %s", signature));
    open_block(out, "{");
    wrapped_line(out, pool_format(pool, "return %s;", body));
    close_block(out, "}");
}

void write_accessors(struct printer *out, const struct lowered_root *root, const char *prefix,
                     size_t index)
{
    struct pool *const pool = out->text.pool;
    const char *const name = root->c_name;
    const bool is_global = root->root->is_global;
    const char *const holder = is_global ? "struct svl_store *store" : "struct svl_owner *owner";
    const char *const reader = is_global ? holder : "const struct svl_owner *owner";
    const char *const owner = is_global ? "svl_store_globals(store)" : "owner";
    const char *const in_schema = pool_format(pool, "&%s_schema, %zu", prefix, index);
    const char *const place =
        pool_format(pool, "%s, svl_root_index(%s, %s)", owner, owner, in_schema);

    write_accessor(out, pool_format(pool, "bool %s_has(%s)", name, reader),
                   pool_format(pool, "svl_root_has(%s)", place));
    write_accessor(out, pool_format(pool, "const %s *%s_get(%s)", name, name, reader),
                   pool_format(pool, "(const %s *)svl_root_get(%s)", name, place));
    write_accessor(out, pool_format(pool, "%s *%s_edit(%s)", name, name, holder),
                   pool_format(pool, "(%s *)svl_root_edit(%s)", name, place));
    write_accessor(out, pool_format(pool, "svl_arena *%s_arena(%s)", name, holder),
                   pool_format(pool, "svl_root_arena(%s)", place));
    write_accessor(out,
                   pool_format(pool, "svl_status %s_set(%s, const %s *value, svl_error *error)",
                               name, holder, name),
                   pool_format(pool, "svl_root_set(%s, value, error)", place));
    write_accessor(out, pool_format(pool, "svl_status %s_clear(%s)", name, holder),
                   pool_format(pool, "svl_root_clear(%s)", place));
    write_accessor(out, pool_format(pool, "svl_status %s_compact(%s)", name, holder),
                   pool_format(pool, "svl_root_compact(%s)", place));
    if (!is_global && !root->root->is_session)
        write_accessor(out,
                       pool_format(pool,
                                   "svl_status %s_peek(struct svl_store *store, const char *slot, "
                                   "%s *value, svl_arena *arena, svl_error *error)",
                                   name, name),
                       pool_format(pool,
                                   "svl_root_peek_checked(store, slot, %s, value, arena, error)",
                                   in_schema));
}
