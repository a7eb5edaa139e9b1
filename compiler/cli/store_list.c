/* `savelore store list`: a store's owners, or one owner's roots and copies. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cli/store_access.h"
#include "support/json.h"

/* `slots` holds the copies of `owner` or, if that is NULL, the store's owners. */
struct contents {
    const char *owner;
    svl_slots slots;
    svl_blob *roots;
    size_t root_count;
};

static int compare_roots(const void *a, const void *b)
{
    return strcmp(((const svl_blob *)a)->root, ((const svl_blob *)b)->root);
}

static void print_time(struct text *out, const svl_slot *slot)
{
    const time_t seconds = (time_t)(slot->saved_at / 1000);
    const struct tm *const parts = slot->damaged ? NULL : gmtime(&seconds);
    char text[32];
    const bool known = parts && strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", parts) > 0;
    text_format(out, "%-20s  ", known ? text : "damaged");
}

static void print_text(const struct contents *contents, bool is_long, struct text *out)
{
    for (size_t i = 0; i < contents->root_count; i++) {
        if (is_long)
            text_format(out, "root  %14zu bytes  ", contents->roots[i].size);
        text_format(out, "%s\n", store_printable(out->pool, contents->roots[i].root));
    }
    for (size_t i = 0; i < contents->slots.count; i++) {
        const svl_slot *const slot = &contents->slots.items[i];
        if (!is_long && (contents->owner || !slot->name[0]))
            continue;
        if (is_long) {
            text_add(out, contents->owner ? "copy  " : "");
            print_time(out, slot);
        }
        text_add(out, slot->name[0] ? store_printable(out->pool, slot->name) : "'' (global roots)");
        if (is_long && slot->group[0])
            text_format(out, "  [%s]", store_printable(out->pool, slot->group));
        text_add_char(out, '\n');
    }
}

/* Only a name that another program stored can fail to be UTF-8. */
static json_t *json_name(struct pool *pool, const char *name)
{
    json_t *const exact = json_string(name);
    return exact ? exact : json_string(store_printable(pool, name));
}

static void print_json(const struct contents *contents, struct text *out)
{
    json_t *const slots = json_array();
    json_t *const roots = json_array();
    for (size_t i = 0; i < contents->slots.count; i++) {
        const svl_slot *const slot = &contents->slots.items[i];
        json_push(slots, json_pack("{sososIsb}", "name", json_name(out->pool, slot->name), "group",
                                   json_name(out->pool, slot->group), "saved_at",
                                   (json_int_t)slot->saved_at, "damaged", slot->damaged));
    }
    for (size_t i = 0; i < contents->root_count; i++)
        json_push(roots, json_pack("{sosI}", "name", json_name(out->pool, contents->roots[i].root),
                                   "size", (json_int_t)contents->roots[i].size));
    json_print(out, contents->owner ? json_pack("{sOsO}", "roots", roots, "copies", slots)
                                    : json_pack("{sO}", "owners", slots));
    json_decref(roots);
    json_decref(slots);
}

static svl_status read_roots(const struct store *store, struct contents *contents,
                             struct pool *pool, svl_error *error)
{
    svl_saved saved;
    const svl_status status = svl_raw_store_read(&store->raw_store, contents->owner, "", NULL,
                                                 &saved, &pool->arena, error);
    if (status != SVL_OK)
        return status;
    contents->root_count = saved.count;
    contents->roots = pool_allocate(pool, saved.count, sizeof *saved.blobs);
    for (size_t i = 0; i < saved.count; i++)
        contents->roots[i] = saved.blobs[i];
    qsort(contents->roots, saved.count, sizeof *saved.blobs, compare_roots);
    return SVL_OK;
}

/* An owner whose save is damaged or gone is an error, but its copies are still shown. */
static enum exit_status list_contents(const struct store *store, struct invocation *invocation)
{
    struct contents contents = {.owner =
                                    invocation->operand_count > 1 ? invocation->operands[1] : NULL};
    svl_error error;
    svl_status status = svl_raw_store_list(&store->raw_store, contents.owner, &contents.slots,
                                           &invocation->pool->arena, &error);
    if (status == SVL_OK && contents.owner)
        status = read_roots(store, &contents, invocation->pool, &error);
    for (size_t i = 0; i < contents.slots.count && !contents.owner; i++)
        if (contents.slots.items[i].damaged)
            report_warning(invocation->report, nowhere, "the save of '%s' cannot be read",
                           store_printable(invocation->pool, contents.slots.items[i].name));
    if (!contents.owner)
        store_warn_of_unlisted(invocation);

    const char *const format = flag_value(invocation, "format");
    if (!format || strcmp(format, "json") != 0)
        print_text(&contents, flag_value(invocation, "long") != NULL, invocation->out);
    else if (status == SVL_OK || contents.slots.count > 0)
        print_json(&contents, invocation->out);
    return store_outcome(invocation, status, &error, "list", contents.owner);
}

static enum exit_status run_list(struct invocation *invocation)
{
    return store_run(invocation, STORE_MUST_EXIST, list_contents);
}

const struct command store_list_command = {
    .name = "store list",
    .operands = "STORE [OWNER]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "list a store's owners, or one owner's roots",
    .details = "Prints a name on each line, with the owner that was saved last first. It changes "
               "nothing, and works while a game is running.\n" STORE_DETAILS,
    .example = "savelore store list saves\n"
               "savelore store list --long sqlite:saves.db hero",
    .flags =
        {
            {.name = "long",
             .letter = 'l',
             .help = "add times, groups and sizes, and an owner's backups and checkpoints"},
            {.name = "format",
             .value = "FORMAT",
             .choices = (const char *const[]){"text", "json", NULL},
             .help = "json has all that --long shows, and exact names"},
            SPACE_FLAG,
        },
    .run = run_list,
};
