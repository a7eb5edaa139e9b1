/* `savelore store list`: a store's owners, one owner's roots and copies, or a root's entries. */
#include <string.h>
#include <time.h>

#include "cli/store_access.h"
#include "os/inline/clock.h"
#include "store/base/marker.h"
#include "store/base/saved.h"
#include "store/commit/whole_save.h"
#include "support/json.h"

/* `slots` holds the copies of `owner` or, if that is NULL, the store's owners. */
struct contents {
    const char *owner;
    svl_slots slots;
    const svl_blob *roots;
    size_t root_count;
    svl_saved entries; /* only their names */
};

static size_t count_entries(const struct contents *contents, const char *root)
{
    size_t count = 0;
    for (size_t i = 0; i < contents->entries.count; i++)
        count += svl_name_is_in_root(contents->entries.blobs[i].root, root);
    return count;
}

static void print_time(struct text *out, const svl_slot *slot)
{
    struct tm parts;
    char text[32];
    const bool known = !slot->damaged && svl_clock_split(slot->saved_at, &parts) &&
                       strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts) > 0;
    text_format(out, "%-20s  ", known ? text : "damaged");
}

static void print_text(const struct contents *contents, bool is_long, struct text *out)
{
    for (size_t i = 0; i < contents->root_count; i++) {
        if (is_long && svl_marker_recognize(&contents->roots[i]))
            text_format(out, "root  %12zu entries  ",
                        count_entries(contents, contents->roots[i].root));
        else if (is_long)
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
    for (size_t i = 0; i < contents->root_count; i++) {
        const svl_blob *const root = &contents->roots[i];
        json_t *const item = json_pack("{sosI}", "name", json_name(out->pool, root->root), "size",
                                       (json_int_t)root->size);
        if (svl_marker_recognize(root))
            json_object_set_new(item, "entries",
                                json_integer((json_int_t)count_entries(contents, root->root)));
        json_push(roots, item);
    }
    json_print(out, contents->owner ? json_pack("{sOsO}", "roots", roots, "copies", slots)
                                    : json_pack("{sO}", "owners", slots));
    json_decref(roots);
    json_decref(slots);
}

static svl_status read_roots(const struct store *store, struct contents *contents,
                             struct pool *pool, svl_error *error)
{
    svl_whole_save save;
    svl_status status =
        svl_whole_save_read(&store->raw_store, contents->owner, "", &save, &pool->arena, error);
    if (status != SVL_OK)
        return status;
    expect_memory(svl_saved_overlay(&save.saved, NULL, &pool->arena));
    svl_request request = svl_request_for_entries(SVL_REQUEST_LIST_ENTRIES, &save.source.address);
    if (save.source.backend)
        status = svl_request_perform(save.source.backend, &request, &pool->arena, error);
    contents->roots = save.saved.blobs;
    contents->root_count = save.saved.count;
    contents->entries = request.saved;
    return status;
}

static enum exit_status list_entries(const struct store *store, struct invocation *invocation)
{
    struct contents contents = {.owner = invocation->operands[1]};
    const char *const root = invocation->operands[2];
    const char *const format = flag_value(invocation, "format");
    svl_error error;
    svl_status status = read_roots(store, &contents, invocation->pool, &error);
    const svl_saved roots = {.blobs = contents.roots, .count = contents.root_count};
    if (status == SVL_OK && !svl_marker_recognize(svl_saved_find(&roots, root)))
        status = svl_error_set(&error, SVL_NOT_FOUND, "it has no paged root '%.400s'", root);
    if (status != SVL_OK)
        return store_outcome(invocation, status, &error, "list", contents.owner);
    json_t *const names = format && strcmp(format, "json") == 0 ? json_array() : NULL;
    for (size_t i = 0; i < contents.entries.count; i++) {
        const char *const name = contents.entries.blobs[i].root;
        if (!svl_name_is_in_root(name, root))
            continue;
        if (names)
            json_push(names, json_name(invocation->pool, name));
        else
            text_format(invocation->out, "%s\n", store_printable(invocation->pool, name));
    }
    if (names)
        json_print(invocation->out, json_pack("{so}", "entries", names));
    return STATUS_FINE;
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
    return store_run(invocation, STORE_MUST_EXIST,
                     invocation->operand_count == 3 ? list_entries : list_contents);
}

const struct command store_list_command = {
    .name = "store list",
    .operands = "STORE [OWNER [ROOT]]",
    .min_operands = 1,
    .max_operands = 3,
    .summary = "list a store's owners, or one owner's roots",
    .details = "Prints a name on each line, with the owner that was saved last first. With ROOT, "
               "it lists the entries of that paged root, under the names that `store get` and "
               "`put` take. It changes "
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
