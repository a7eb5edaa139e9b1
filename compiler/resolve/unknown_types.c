/* Knows the types that people try to save, and other languages' words for ours. */
#include "resolve/unknown_types.h"

#include <string.h>

#include "support/suggest.h"

#define ROTATION_STRUCT                        \
    "saved_rotation := struct<persistable>:\n" \
    "    Yaw:float = 0.0\n"                    \
    "    Pitch:float = 0.0\n"                  \
    "    Roll:float = 0.0"

struct word_help {
    const char *word, *help;
};

/* Verse's own types that people try to save. */
static const struct word_help unsavable[] = {
    {"rotation", "save its angles in a struct of your own:\n" ROTATION_STRUCT},
    {"transform", "save its parts in structs of your own:\n" ROTATION_STRUCT "\n"
                  "saved_transform := struct<persistable>:\n"
                  "    Translation:vector3 = vector3{}\n"
                  "    Rotation:saved_rotation = saved_rotation{}\n"
                  "    Scale:vector3 = vector3{X := 1.0, Y := 1.0, Z := 1.0}"},
    {"player", "each player has a record of their own; to refer to another, save a `string`"},
    {"persistent_key", "each key has a record of its own; to refer to another, save a `string`"},
    {"agent", "each player has a record of their own; to refer to another, save a `string`"},
    {"message", "save a `string`, or an enum value that says which message to show"},
    {"rational", "save a `float`, or a `tuple(int, int)`"},
    {"any", "name the type that it holds"},
    {"comparable", "name the type that it holds"},
    {"type", "save an enum value that says which type is meant"},
    {"weak_map", "write `[key]value` for a map; only a root is a weak_map"},
};

/* Other languages' words for types, and how a schema writes them. Each also counts with `_t`. */
static const struct word_help foreign[] = {
    {"bool", "logic"},      {"boolean", "logic"}, {"str", "string"},   {"array", "[]int"},
    {"map", "[string]int"}, {"option", "?int"},   {"integer", "int"},  {"long", "int"},
    {"int64", "int"},       {"i64", "int"},       {"double", "float"}, {"float64", "float"},
    {"f64", "float"},       {"sbyte", "int8"},    {"i8", "int8"},      {"short", "int16"},
    {"i16", "int16"},       {"i32", "int32"},     {"byte", "uint8"},   {"uchar", "uint8"},
    {"u8", "uint8"},        {"ushort", "uint16"}, {"u16", "uint16"},   {"uint", "uint32"},
    {"unsigned", "uint32"}, {"u32", "uint32"},    {"ulong", "uint64"}, {"u64", "uint64"},
    {"single", "float32"},  {"f32", "float32"},   {"blob", "bytes"},   {"binary", "bytes"},
};

static bool is_union_word(const char *word)
{
    return strcmp(word, "union") == 0 || strcmp(word, "variant") == 0 || strcmp(word, "oneof") == 0;
}

static const char *find_help(const struct word_help *rows, size_t count, const char *word)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(word, rows[i].word) == 0)
            return rows[i].help;
    return NULL;
}

const struct type *refuse_type(struct resolver *resolver, const struct syntax_node *node,
                               const char *reason, const char *help)
{
    report_error(resolver->report, node->location, "`%s` %s", node_excerpt(resolver->pool, node),
                 reason)
        ->help = help;
    return NULL;
}

static bool is_verse(const struct resolver *resolver)
{
    return resolver->names && resolver->names->is_verse;
}

/* Returns how to write the type that another language has this word for, or NULL. */
static const char *foreign_help(const struct resolver *resolver, const char *word)
{
    struct pool *const pool = resolver->pool;
    if (is_union_word(word))
        return is_verse(resolver)
                   ? "declare a class that has an option field for each case"
                   : "declare one by name, like `item := union<persistable>{Coins:int, "
                     "Empty:void}`";
    const size_t size = strlen(word);
    const char *const stem =
        size > 2 && strcmp(word + size - 2, "_t") == 0 ? pool_copy(pool, word, size - 2) : word;
    const char *meant = sized_type_named(stem) ? stem : find_help(foreign, COUNT_OF(foreign), stem);
    const struct type *const sized = meant ? sized_type_named(meant) : NULL;
    if (sized && !is_verse(resolver))
        return pool_format(pool, "write `%s`", meant);
    if (sized)
        meant = svl_kinds[unsized_kind(sized->scalar)].spelling;
    return meant ? pool_format(pool, "in Verse, that is written like `%s`", meant) : NULL;
}

static const char *near_type_help(struct resolver *resolver, const struct lookup *lookup)
{
    struct suggestion verse = {.typed = lookup->name->text};
    struct suggestion sized = verse;
    for (unsigned kind = 0; kind < svl_kind_count; kind++)
        if (svl_is_scalar(kind) && !(svl_is_sized(kind) && is_verse(resolver)))
            suggestion_offer(svl_is_sized(kind) ? &sized : &verse, svl_kinds[kind].spelling);
    suggestion_offer(&verse, "char8");
    suggestion_offer(&verse, "void");
    const bool is_sized_nearer = sized.best && (!verse.best || sized.distance < verse.distance);
    /* The project's own names come before the sized types, as they do in a lookup. */
    const char *const own =
        is_sized_nearer || !verse.best ? resolver_suggest(resolver, lookup) : NULL;
    const char *const best = is_sized_nearer ? sized.best : verse.best;
    return own || !best ? own : pool_format(resolver->pool, "did you mean `%s`?", best);
}

const struct type *refuse_unknown_type(struct resolver *resolver, const struct syntax_node *node,
                                       const struct lookup *lookup)
{
    const char *const word = lookup->name->text;
    const char *help = find_help(unsavable, COUNT_OF(unsavable), word);
    if (help)
        return refuse_type(resolver, node, "is not persistable", help);
    note_unknown_name(resolver, node);
    help = foreign_help(resolver, word);
    if (!help)
        help = near_type_help(resolver, lookup);
    report_error(resolver->report, node->location, "unknown type `%s`",
                 node_excerpt(resolver->pool, node))
        ->help = help ? help
                      : "declare it as <persistable>, or add the file that does to the sources; "
                        "the engine's persistable types, but for vectors and colours, need their "
                        "digest there";
    return NULL;
}

const struct type *refuse_other_type(struct resolver *resolver, const struct syntax_node *node,
                                     const struct declaration *declaration)
{
    const char *const keyword = declaration->type->text;
    if (strcmp(keyword, "interface") == 0)
        return refuse_type(resolver, node, "is an interface, which is not persistable",
                           "name a class that is <final><persistable>");
    if (strcmp(keyword, "union") == 0 && is_verse(resolver))
        return refuse_type(resolver, node, "is not persistable", foreign_help(resolver, keyword));
    return refuse_type(resolver, node, "is not persistable",
                       pool_format(resolver->pool, "declare it as `%s := %s%s<persistable>`",
                                   declaration->name, keyword,
                                   strcmp(keyword, "class") == 0 ? "<final>" : ""));
}

const struct type *refuse_applied(struct resolver *resolver, const struct syntax_node *node)
{
    const char *const word = node->first->text;
    const char *const help = find_help(unsavable, COUNT_OF(unsavable), word);
    if (help)
        return refuse_type(resolver, node, "is not persistable", help);
    if (is_union_word(word))
        return refuse_type(resolver, node, "is not a type", foreign_help(resolver, word));
    if (node->kind == NODE_CALL && !foreign_help(resolver, word))
        return refuse_type(resolver, node, "is not persistable",
                           "a type with parameters cannot be saved; declare one without");
    return refuse_type(
        resolver, node, "is not a type",
        "types are written like `[]int`, `[string]int`, `?int` and `tuple(int, int)`, "
        "and a default goes after `=`");
}
