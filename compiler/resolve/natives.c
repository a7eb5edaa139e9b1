/* A native function is read only if a migration calls it, since an engine declares many others. */
#include "resolve/natives.h"

#include <string.h>

#include "model/names.h"
#include "model/validate.h"
#include "resolve/tasks.h"
#include "support/bounds.h"
#include "support/suggest.h"

static void report_unknown_function(struct resolver *resolver, const struct syntax_node *name)
{
    struct suggestion suggestion = {.typed = (name->last ? name->last : name)->text};
    for (enum operation word = OPERATION_QUOTIENT; word <= OPERATION_ROUND; word++)
        suggestion_offer(&suggestion, operation_word(word));
    const struct namespace *const names = resolver->names;
    const bool may_suggest = resolver_may_suggest(resolver);
    const char *qualified = NULL;
    for (size_t i = 0; may_suggest && i < names->symbol_count; i++) {
        const struct task *const task = &names->symbols[i]->task;
        if (task->declaration->kind != DECLARATION_NATIVE)
            continue;
        suggestion_offer(&suggestion, task->declaration->name);
        if (suggestion.best == task->declaration->name)
            qualified = module_member_name(resolver->pool, task->scope->module, suggestion.best);
    }
    struct diagnostic *const error =
        report_error(resolver->report, name->location, "unknown function `%s`",
                     node_excerpt(resolver->pool, name));
    error->note = "an expression can call Quotient, Mod, Floor, Round and <native> functions";
    error->help = suggestion.best
                      ? pool_format(resolver->pool, "did you mean `%s`?",
                                    qualified ? qualified : suggestion.best)
                      : pool_format(resolver->pool,
                                    "declare it outside the class, like `%s<native>(Old:int):int`, "
                                    "and write it in C",
                                    suggestion.typed);
}

static bool add_parameter(struct resolver *resolver, const struct scope *scope,
                          const struct declaration *parameter, struct native *native)
{
    if (parameter->kind != DECLARATION_DATA || parameter->value || parameter->var.source ||
        !is_plain_name(parameter->name)) {
        report_error(resolver->report, parameter->location, "cannot read this parameter")->help =
            "write each as `Name:type`, with no default";
        return false;
    }
    for (size_t i = 0; i < native->parameter_count; i++) {
        if (strcmp(native->parameters[i].name, parameter->name) == 0) {
            report_repeated(resolver->report, parameter->name, parameter->location,
                            native->parameters[i].location);
            return false;
        }
    }
    const struct field made = {
        .name = parameter->name,
        .type = run_type_task(resolver, (struct scoped_node){scope, parameter->type}),
        .location = parameter->location,
    };
    PUSH(resolver->pool, native->parameters, native->parameter_count, made);
    return made.type != NULL;
}

static const struct native *read_native(struct resolver *resolver, const struct task *task)
{
    const struct declaration *const declaration = task->declaration;
    struct native *const native = NEW(resolver->pool, struct native);
    *native = (struct native){
        .name = module_member_name(resolver->pool, task->scope->module, declaration->name),
        .result = run_type_task(resolver, (struct scoped_node){task->scope, declaration->type}),
        .comment = declaration->comment,
        .location = declaration->location,
    };
    bool is_whole = native->result != NULL;
    if (!is_dotted_name(native->name) || strlen(native->name) > MAX_NAME_BYTES) {
        report_error(resolver->report, declaration->location, "this function can have no C name")
            ->help = "name it and its modules with only ASCII letters, digits and `_`";
        is_whole = false;
    }
    for (const struct declaration *parameter = declaration->members; parameter;
         parameter = parameter->next) {
        if (native->parameter_count == MAX_EXPRESSION_PARTS) {
            report_error(resolver->report, parameter->location,
                         "this function has more than %d parameters", MAX_EXPRESSION_PARTS);
            return NULL;
        }
        is_whole &= add_parameter(resolver, task->scope, parameter, native);
    }
    return is_whole ? native : NULL;
}

const struct native *resolve_native(struct resolver *resolver, struct scoped_node name)
{
    resolver->scope = name.scope;
    const struct lookup lookup =
        resolver_find(resolver, function_name_node(resolver->pool, name.node));
    struct symbol *const symbol = lookup.symbol;
    if (lookup.is_unknown || (symbol && symbol->task.declaration->kind != DECLARATION_NATIVE)) {
        report_unknown_function(resolver, name.node);
        return NULL;
    }
    if (symbol && symbol->task.state != TASK_DONE) {
        symbol->task.state = TASK_DONE;
        symbol->native = read_native(resolver, &symbol->task);
    }
    return symbol ? symbol->native : NULL;
}
