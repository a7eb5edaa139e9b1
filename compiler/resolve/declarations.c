/* Resolves each persistable type to a definition, and each saved variable to a root. */
#include "resolve/declarations.h"

#include <string.h>

#include "core/base/spelling.h"
#include "model/names.h"
#include "model/validate.h"
#include "resolve/attributes.h"
#include "resolve/tasks.h"
#include "support/bounds.h"
#include "syntax/specifiers.h"

/* Takes a module that holds the declaration. Returns false, after an error, if the module's name
 * cannot be stored, or if another module with save data is stored under it. */
static bool claim_module_name(struct resolver *resolver, const struct module *module,
                              const struct declaration *declaration)
{
    struct table *const claimed = &module->parent->saving_children;
    const struct module *const other = table_get(claimed, module->name);
    if (!is_plain_name(module->name)) {
        report_error(resolver->report, declaration->location,
                     "%s is in a module whose name cannot be stored", declaration->name)
            ->help = "name the module with only ASCII letters, digits and `_`";
        return false;
    }
    if (other && other != module) {
        struct diagnostic *const error = report_error(
            resolver->report, declaration->location, "`%s` and `%s` would both be the module %s",
            other->folder ? other->folder : other->name,
            module->folder ? module->folder : module->name, module->name);
        error->note = "saves know a type by its module, and could not tell theirs apart";
        error->help = "rename one of the folders; if it is a copy, " EXCLUDE_HELP;
        return false;
    }
    table_set(resolver->pool, claimed, module->name, module);
    return true;
}

/* Returns the symbol's full name, or reports why that cannot be stored and returns NULL. */
static const char *stored_symbol_name(struct resolver *resolver, const struct symbol *symbol)
{
    const struct declaration *const declaration = symbol->task.declaration;
    struct module *const module = symbol->task.scope->module;
    if (module->path_size + strlen(declaration->name) > MAX_NAME_BYTES) {
        report_long_name(resolver->report, declaration->location);
        return NULL;
    }
    for (struct module *at = module; at->parent; at = at->parent)
        if (at->is_refused || (at->is_refused = !claim_module_name(resolver, at, declaration)))
            return NULL;
    return module_member_name(resolver->pool, module, declaration->name);
}

/* A project may declare access levels of its own, as in `friends := scoped{Bank}`. */
static void check_specifiers(struct resolver *resolver, const struct symbol *symbol,
                             const struct syntax_node *specifiers)
{
    if (symbol->task.scope->module->is_engine)
        return; /* Epic has specifiers that no project may use. */
    for (const struct syntax_node *word = specifiers ? specifiers->first : NULL; word;
         word = word->next)
        if (!is_known_specifier(word->text) &&
            (intended_specifier(word->text) ||
             !scope_find(resolver->names, symbol->task.scope, word).symbol))
            report_unknown_specifier(resolver->report, word->location, word->text);
}

/* ---- Persistable types ---- */

/* A typo counts as the specifier that was meant, since it has an error of its own. */
static const struct syntax_node *find_specifier(const struct syntax_node *specifiers,
                                                const char *wanted)
{
    for (const struct syntax_node *word = specifiers ? specifiers->first : NULL; word;
         word = word->next) {
        const char *const intended = intended_specifier(word->text);
        if (strcmp(intended ? intended : word->text, wanted) == 0)
            return word;
    }
    return NULL;
}

static void refuse_specifier(struct resolver *resolver, const struct symbol *symbol,
                             const char *word)
{
    const struct syntax_node *const found =
        find_specifier(symbol->task.declaration->specifiers, word);
    if (found && is_known_specifier(found->text))
        report_error(resolver->report, found->location, "a persistable %s cannot be <%s>",
                     svl_kinds[symbol->definition->kind].spelling, word)
            ->help = "remove it";
}

static void check_header(struct resolver *resolver, const struct symbol *symbol)
{
    const struct declaration *const declaration = symbol->task.declaration;
    const char *const kind = svl_kinds[symbol->definition->kind].spelling;
    struct report *const report = resolver->report;
    struct pool *const pool = resolver->pool;
    check_specifiers(resolver, symbol, declaration->name_specifiers);
    check_specifiers(resolver, symbol, declaration->specifiers);
    if (!find_specifier(declaration->specifiers, "persistable"))
        report_error(report, declaration->location, "<persistable> goes after `%s`", kind)->help =
            pool_format(pool, "write `%s := %s%s<persistable>`", declaration->name, kind,
                        declaration->kind == DECLARATION_CLASS ? "<final>" : "");
    else if (declaration->kind == DECLARATION_CLASS &&
             !find_specifier(declaration->specifiers, "final"))
        report_error(report, declaration->location, "a persistable class has to be <final>")->help =
            pool_format(pool, "write `%s := class<final><persistable>`", declaration->name);
    refuse_specifier(resolver, symbol, "unique");
    refuse_specifier(resolver, symbol, "abstract");
    if (svl_is_object(symbol->definition->kind))
        refuse_specifier(resolver, symbol, "open");
    else if (symbol->definition->is_open && find_specifier(declaration->specifiers, "closed"))
        report_error(report, declaration->location, "%s is both <open> and <closed>",
                     declaration->name)
            ->help = pool_format(pool, "keep <open> if it may ever gain %s",
                                 declaration->kind == DECLARATION_UNION ? "variants" : "values");
    if (declaration->parameters.source)
        report_error(report, declaration->parameters, "a persistable %s cannot have parameters",
                     kind)
            ->help = "declare one type for each use";
    if (declaration->bases.source)
        report_error(report, declaration->bases, "a persistable %s cannot have a base", kind)
            ->help = "remove it, and hold what it shares in a field";
}

static void declare_definition(struct resolver *resolver, struct symbol *symbol,
                               struct schema *schema)
{
    const struct declaration *const declaration = symbol->task.declaration;
    const char *const name = stored_symbol_name(resolver, symbol);
    struct source_definition *const made = NEW(resolver->pool, struct source_definition);
    made->definition = (struct definition){
        .kind = declaration->kind == DECLARATION_CLASS    ? SVL_TYPE_CLASS
                : declaration->kind == DECLARATION_STRUCT ? SVL_TYPE_STRUCT
                : declaration->kind == DECLARATION_UNION  ? SVL_TYPE_UNION
                                                          : SVL_TYPE_ENUM,
        .name = name ? name : declaration->name,
        .stored_name = name,
        .is_open = find_specifier(declaration->specifiers, "open") != NULL,
        .is_builtin = symbol->task.scope->module->builtin != NULL,
        .comment = declaration->comment,
        .location = declaration->location,
    };
    made->type = (struct type){.form = TYPE_NAMED, .name = name};
    symbol->definition = &made->definition;
    symbol->original->is_needed = true;
    symbol->task.state = TASK_DONE;
    if (name && schema_add_definition(resolver->pool, schema, symbol->definition))
        symbol->task.type = &made->type;
    check_header(resolver, symbol);
}

/* Reports what is wrong with a member of a union. Returns whether it has a type. */
static bool check_variant(struct resolver *resolver, const struct declaration *member)
{
    struct report *const report = resolver->report;
    struct pool *const pool = resolver->pool;
    if (member->kind == DECLARATION_ERROR) {
        struct diagnostic *const error = report_syntax_error(report, member->value);
        if (!error->help)
            error->help = "a variant is written `Name:type`";
    } else if (member->kind == DECLARATION_METHOD) {
        report_error(report, member->location, "a union cannot have methods")->help =
            "move it out of the union";
    } else if (member->kind == DECLARATION_NAME) {
        report_error(report, member->location, "%s has no type", member->name)->help =
            pool_format(pool, "write `%s:void` for a variant that holds nothing", member->name);
    } else if (member->var.source) {
        report_error(report, member->var, "a variant cannot be `var`")->help = "remove `var`";
    } else if (member->name_specifiers) {
        report_error(report, member->name_specifiers->first->location,
                     "a variant cannot have specifiers")
            ->help = "remove it; a variant is as visible as its union";
    } else if (member->value) {
        report_error(report, member->value->location, "a variant cannot have a default")->help =
            "remove it, and give a default to the field that holds the union";
    }
    return member->kind == DECLARATION_DATA;
}

/* Reports what is wrong with a member. Returns whether it is a field that has a type. */
static bool check_member(struct resolver *resolver, const struct symbol *symbol,
                         const struct declaration *member)
{
    const struct definition *const definition = symbol->definition;
    struct report *const report = resolver->report;
    const bool is_enum = definition->kind == SVL_TYPE_ENUM;
    if (definition->kind == SVL_TYPE_UNION)
        return check_variant(resolver, member);
    check_specifiers(resolver, symbol, member->name_specifiers);
    if (member->kind == DECLARATION_ERROR) {
        struct diagnostic *const error = report_syntax_error(report, member->value);
        if (!error->help)
            error->help = is_enum ? "an enum lists names, parted by commas or new lines"
                                  : "a field is written `Name:type = value`";
    } else if (is_enum && (member->kind != DECLARATION_NAME || member->var.source)) {
        report_error(report, member->location, "an enum holds only the names of its values")->help =
            "write the name alone";
    } else if (member->kind == DECLARATION_METHOD && definition->kind == SVL_TYPE_STRUCT) {
        report_error(report, member->location, "a struct cannot have methods")->help =
            "move it out of the struct, or make the struct a class";
    } else if (member->kind == DECLARATION_NAME && !is_enum) {
        report_error(report, member->location, "%s has no type", member->name)->help =
            pool_format(resolver->pool, "write `%s:type = value`", member->name);
    } else if (member->var.source) {
        report_error(report, member->var, "a field of a persistable %s cannot be `var`",
                     svl_kinds[definition->kind].spelling)
            ->help = "remove `var`; in C, every field can be assigned to";
    }
    return member->kind == DECLARATION_DATA && !is_enum;
}

static void resolve_members(struct resolver *resolver, const struct symbol *symbol)
{
    struct source_definition *const made = (struct source_definition *)symbol->definition;
    struct definition *const definition = symbol->definition;
    const struct declaration *const members = symbol->task.declaration->members;
    size_t count = 0;
    for (const struct declaration *member = members; member; member = member->next)
        count++;
    if (definition->kind == SVL_TYPE_UNION && count == 0)
        report_no_variants(resolver->report, definition);
    definition->fields = pool_allocate(resolver->pool, count, sizeof *definition->fields);
    made->defaults = pool_allocate(resolver->pool, count, sizeof *made->defaults);
    for (const struct declaration *member = members; member; member = member->next) {
        if (member->kind == DECLARATION_ATTRIBUTE)
            continue;
        const bool has_type = check_member(resolver, symbol, member);
        if (!member->name)
            continue;
        const struct type *const type =
            has_type
                ? run_type_task(resolver, (struct scoped_node){symbol->task.scope, member->type})
                : NULL;
        made->defaults[definition->field_count] =
            (struct task){.scope = symbol->task.scope, .declaration = member, .type = type};
        definition->fields[definition->field_count++] = (struct field){
            .name = member->name,
            .stored_name = member->name,
            .type = type,
            .comment = member->comment,
            .location = member->location,
            .type_location = has_type ? member->type->location : member->location,
        };
    }
}

static void resolve_defaults(struct resolver *resolver, const struct symbol *symbol)
{
    const struct source_definition *const made = (struct source_definition *)symbol->definition;
    for (size_t i = 0; svl_is_object(made->definition.kind) && i < made->definition.field_count;
         i++) {
        struct task *const task = &made->defaults[i];
        if (task->type)
            run_task(resolver, task);
        made->definition.fields[i].initial = task->value;
    }
}

/* ---- Roots ---- */

/* The type of a variable, read as a weak_map if it is one. */
struct weak_map {
    const struct syntax_node *type; /* behind any aliases */
    const char *key; /* NULL if the type is no weak_map of a name and one more type */
    struct location key_location;
    struct scoped_node value;
};

static bool has_key(const struct weak_map *map, const char *key)
{
    return map->key && strcmp(map->key, key) == 0;
}

/* Outside Fortnite, Verse has `persistent_key` in the place of `player`. */
static bool is_stored(const struct weak_map *map)
{
    return has_key(map, "player") || has_key(map, "persistent_key");
}

static bool is_weak_map(const struct syntax_node *node)
{
    return node->kind == NODE_CALL && strcmp(node->first->text, "weak_map") == 0;
}

static struct weak_map read_weak_map(struct namespace *names, const struct task *variable)
{
    const struct scoped_node type =
        follow_aliases(names, (struct scoped_node){variable->scope, variable->declaration->type});
    if (!is_weak_map(type.node) || type.node->last->count != 2)
        return (struct weak_map){.type = type.node};
    const struct syntax_node *const arguments = type.node->last;
    const struct syntax_node *const key =
        follow_aliases(names, (struct scoped_node){type.scope, arguments->first}).node;
    if (key->kind != NODE_NAME)
        return (struct weak_map){.type = type.node};
    return (struct weak_map){type.node,
                             (key->last ? key->last : key)->text,
                             arguments->first->location,
                             {type.scope, arguments->last}};
}

static bool is_empty_map(const struct syntax_node *value)
{
    return value && value->kind == NODE_INSTANCE && node_is_word(value->first, "map") &&
           value->last->count == 0;
}

static void add_root(struct resolver *resolver, const struct symbol *symbol,
                     const struct weak_map *map, struct schema *schema)
{
    struct root *const root = NEW(resolver->pool, struct root);
    root->name = root->stored_name = stored_symbol_name(resolver, symbol);
    root->type = run_type_task(resolver, map->value);
    root->is_session = has_key(map, "session");
    root->record_bytes = DEFAULT_RECORD_BYTES;
    root->comment = symbol->task.declaration->comment;
    root->location = symbol->task.declaration->location;
    root->type_location = map->value.node->location;
    if (root->name && root->type && symbol == symbol->original)
        schema_add_root(resolver->pool, schema, root);
}

static void refuse_root(struct resolver *resolver, const struct declaration *declaration,
                        struct location where, const char *message)
{
    report_error(resolver->report, where, "%s", message)->help = pool_format(
        resolver->pool, "write `var %s:weak_map(player, type) = map{}`", declaration->name);
}

/* Checks a variable that is no weak_map of players or sessions. If it looks like a root, that is an
 * error, since its data would never be saved. */
static void check_lookalike(struct resolver *resolver, const struct symbol *symbol,
                            const struct weak_map *map)
{
    const struct declaration *const declaration = symbol->task.declaration;
    if (map->key) {
        const struct scoped_node value = follow_aliases(resolver->names, map->value);
        const struct symbol *const held =
            value.node->kind == NODE_NAME
                ? scope_find(resolver->names, value.scope, value.node).symbol
                : NULL;
        if (svl_spelling_distance(map->key, "player") != SIZE_MAX ||
            svl_spelling_distance(map->key, "persistent_key") != SIZE_MAX ||
            (held && held->definition))
            refuse_root(resolver, declaration, map->key_location,
                        "only a weak_map whose key is `player` or `persistent_key` is saved");
    } else if (declaration->must_parse ||
               (map->type->kind == NODE_CALL && !is_weak_map(map->type) &&
                is_empty_map(declaration->value))) {
        refuse_root(resolver, declaration, declaration->type->location,
                    "this is not a root's type");
    } else if (is_empty_map(declaration->value) &&
               (map->type->kind == NODE_NAME || map->type->kind == NODE_ERROR)) {
        /* It may be an alias of a weak_map, in a file that is missing. */
        run_type_task(resolver, (struct scoped_node){symbol->task.scope, declaration->type});
    }
}

static void add_stored_root(struct resolver *resolver, struct symbol *symbol, struct schema *schema)
{
    const struct declaration *const declaration = symbol->task.declaration;
    if (declaration->must_parse && declaration_error(declaration))
        return;
    const struct weak_map map = read_weak_map(resolver->names, &symbol->task);
    if (!is_stored(&map)) {
        if (declaration->var.source && !has_key(&map, "session"))
            check_lookalike(resolver, symbol, &map);
        return;
    }
    symbol->original->is_needed = true;
    check_specifiers(resolver, symbol, declaration->name_specifiers);
    if (!declaration->var.source)
        refuse_root(resolver, declaration, declaration->location, "a root has to be a `var`");
    if (!is_empty_map(declaration->value) && !declaration_error(declaration))
        refuse_root(resolver, declaration,
                    declaration->value ? declaration->value->location : declaration->location,
                    "a root starts as `map{}`");
    add_root(resolver, symbol, &map, schema);
}

/* A session root that cannot be resolved is left out with no error, since it is never stored. */
static void add_session_root(struct resolver *resolver, struct symbol *symbol,
                             struct schema *schema)
{
    const struct weak_map map = read_weak_map(resolver->names, &symbol->task);
    if (!symbol->task.declaration->var.source || !has_key(&map, "session"))
        return;
    const struct report before = *resolver->report;
    const size_t unknown_count = resolver->names->unknown_count;
    add_root(resolver, symbol, &map, schema);
    resolver->names->unknown_count = unknown_count;
    *resolver->report = before;
}

/* ---- The order of the steps ---- */

static bool declares(const struct symbol *symbol, enum declaration_kind kind)
{
    return symbol->task.declaration->kind == kind;
}

/* A declaration that does not parse, or repeats a name, matters only if the schema needs it. */
static void report_needed(struct resolver *resolver, const struct symbol *symbol)
{
    const struct declaration *const declaration = symbol->task.declaration;
    if (!symbol->original->is_needed)
        return;
    if (symbol != symbol->original)
        report_repeated(resolver->report, declaration->name, declaration->location,
                        symbol->original->task.declaration->location);
    else if (declaration_error(declaration) && !declaration->must_parse)
        report_syntax_error(resolver->report, declaration_error(declaration));
}

/* Types name one another in any order, so all of them take each step before any takes the next. */
struct schema *resolve_declarations(struct namespace *names)
{
    struct report *const report = names->report;
    struct schema *const schema = schema_new(report->pool);
    struct resolver resolver = {
        .pool = report->pool, .report = report, .schema = schema, .names = names};
    struct symbol *const *const symbols = names->symbols;
    const size_t count = names->symbol_count;
    for (size_t i = 0; i < count; i++)
        if (declares_persistable(symbols[i]->task.declaration))
            declare_definition(&resolver, symbols[i], schema);
    for (size_t i = 0; i < count; i++) {
        if (symbols[i]->definition)
            resolve_members(&resolver, symbols[i]);
        else if (declares(symbols[i], DECLARATION_DATA))
            add_stored_root(&resolver, symbols[i], schema);
    }
    schema_finish(report->pool, schema); /* so that defaults find fields quickly */
    for (size_t i = 0; i < count; i++)
        if (symbols[i]->definition)
            resolve_defaults(&resolver, symbols[i]);
    resolve_attributes(&resolver);
    for (size_t i = 0; i < count; i++)
        report_needed(&resolver, symbols[i]);
    const size_t stored_roots = schema->root_count;
    for (size_t i = 0; i < count; i++)
        if (declares(symbols[i], DECLARATION_DATA))
            add_session_root(&resolver, symbols[i], schema);
    if (schema->root_count > stored_roots)
        schema_finish(report->pool, schema);
    return schema;
}
