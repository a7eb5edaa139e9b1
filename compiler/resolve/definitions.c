/* From the declaration of a persistable type to its definition, by Verse's rules for one. */
#include <string.h>

#include "model/validate.h"
#include "resolve/resolver.h"
#include "support/bounds.h"
#include "syntax/specifiers.h"

const char *stored_symbol_name(struct resolver *resolver, const struct symbol *symbol)
{
    const struct declaration *const declaration = symbol->task.declaration;
    struct module *const module = symbol->task.scope->module;
    if (module->path_size + strlen(declaration->name) > MAX_NAME_BYTES) {
        report_long_name(resolver->report, declaration->location);
        return NULL;
    }
    for (struct module *at = module; at->parent; at = at->parent) {
        if (is_identifier(at->name))
            continue;
        if (!at->is_refused)
            report_error(resolver->report, declaration->location,
                         "%s is in a folder or module whose name cannot be stored",
                         declaration->name)
                ->help = "a folder is a module: rename it with only ASCII letters, digits and `_`, "
                         "not starting with a digit, or give it as a source folder itself";
        at->is_refused = true;
        return NULL;
    }
    return module_member_name(resolver->pool, module, declaration->name);
}

/* A project may declare access levels of its own, as in `friends := scoped{Bank}`. */
void check_specifiers(struct resolver *resolver, const struct symbol *owner,
                      const struct syntax_node *specifiers)
{
    for (const struct syntax_node *word = specifiers ? specifiers->first : NULL; word;
         word = word->next)
        if (!is_known_specifier(word->text) &&
            (intended_specifier(word->text) ||
             !scope_find(resolver->names, owner->task.scope, word).symbol))
            report_unknown_specifier(resolver->report, word->location, word->text);
}

/* A slip counts as the specifier that it was meant for, since it has an error of its own. */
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
    if (declaration->kind != DECLARATION_ENUM)
        refuse_specifier(resolver, symbol, "open");
    else if (symbol->definition->is_open && find_specifier(declaration->specifiers, "closed"))
        report_error(report, declaration->location, "%s is both <open> and <closed>",
                     declaration->name)
            ->help = "keep <open> if it may ever gain values";
    if (declaration->parameters.source)
        report_error(report, declaration->parameters, "a persistable %s cannot have parameters",
                     kind)
            ->help = "declare one type for each use";
    if (declaration->bases.source)
        report_error(report, declaration->bases, "a persistable %s cannot have a base", kind)
            ->help = "remove it, and hold what it shares in a field";
}

void declare_definition(struct resolver *resolver, struct symbol *symbol, struct schema *schema)
{
    const struct declaration *const declaration = symbol->task.declaration;
    const char *const name = stored_symbol_name(resolver, symbol);
    struct source_definition *const made = NEW(resolver->pool, struct source_definition);
    made->definition = (struct definition){
        .kind = declaration->kind == DECLARATION_CLASS    ? SVL_TYPE_CLASS
                : declaration->kind == DECLARATION_STRUCT ? SVL_TYPE_STRUCT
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

/* Whether the member is a field or value of its type's sort. Reports what is wrong with it. */
static bool check_member(struct resolver *resolver, const struct symbol *symbol,
                         const struct declaration *member)
{
    const struct definition *const definition = symbol->definition;
    struct report *const report = resolver->report;
    const bool is_enum = definition->kind == SVL_TYPE_ENUM;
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

void resolve_members(struct resolver *resolver, const struct symbol *symbol)
{
    struct source_definition *const made = (struct source_definition *)symbol->definition;
    struct definition *const definition = symbol->definition;
    const struct declaration *const members = symbol->task.declaration->members;
    size_t count = 0;
    for (const struct declaration *member = members; member; member = member->next)
        count++;
    definition->fields = pool_allocate(resolver->pool, count, sizeof *definition->fields);
    made->defaults = pool_allocate(resolver->pool, count, sizeof *made->defaults);
    for (const struct declaration *member = members; member; member = member->next) {
        const bool has_type = check_member(resolver, symbol, member);
        if (!member->name)
            continue;
        const struct type *const type =
            has_type
                ? resolver_type(resolver, (struct scoped_node){symbol->task.scope, member->type})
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

void resolve_defaults(struct resolver *resolver, const struct symbol *symbol)
{
    const struct source_definition *const made = (struct source_definition *)symbol->definition;
    for (size_t i = 0; i < made->definition.field_count; i++) {
        struct task *const task = &made->defaults[i];
        if (task->type)
            resolver_run(resolver, task);
        made->definition.fields[i].initial = task->value;
    }
}
