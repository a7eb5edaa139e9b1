/* A game that uses what version 1.1 added to the C API. */
#define SVL_API_LEVEL 2

#include <savelore/fleet.h>
#include <savelore/json.h>
#include <savelore/zstd.h>
#include <string.h>

#include "save.h"

svl_status save_Count(int64_t *result, const save_map_of_string_to_int *Kills, svl_arena *arena,
                      svl_error *error)
{
    (void)arena, (void)error;
    *result = (int64_t)Kills->count;
    return SVL_OK;
}

svl_status save_hero_Refund(save_hero *value, const svl_migration *migration)
{
    value->Cents += migration->to;
    return SVL_OK;
}

/* This comes late, since its `error` would be shadowed by the parameters above. */
#include "../show.h"

static void migrate(svl_arena *arena)
{
    static const char old[] =
        "{\"$savelore\": {\"format\": 1, \"layout\": [\"hero\","
        "\"class hero Version:int Gold:int Pace:int Kills:[string]int Seed:string\"]},"
        "\"type\": \"hero\", \"value\": {\"Version\": 1, \"Gold\": 7, \"Pace\": 3,"
        "\"Kills\": {\"rat\": 2, \"bat\": 1}, \"Seed\": \"none\"}}";
    svl_buffer record = {0};
    svl_buffer changes = {0};
    save_hero hero;
    MUST(svl_json_to_record(NULL, old, strlen(old), &record, &error));
    MUST(svl_lenient_deserialize(&save_hero_descriptor, &hero, record.data, record.size, &changes,
                                 arena, &error));
    SHOW(strncmp((const char *)changes.data, "Seed: ", 6));
    SHOW(svl_version_is_behind(&save_hero_descriptor, &hero, NULL));
    MUST(save_hero_migrate(&hero, NULL, NULL, arena, &error));
    SHOW(svl_version_is_ahead(&save_hero_descriptor, &hero, NULL));
    SHOW(hero.Cents);
    SHOW(hero.Foes);
    SHOW_FLOAT(hero.Speed);
    svl_buffer_free(&record);
    svl_buffer_free(&changes);
}

static bool is_rare(void *user, const save_map_of_string_to_int_entry *entry)
{
    return entry->value < *(const int64_t *)user;
}

static void use_types(svl_arena *arena)
{
    static const char *const foes[] = {"rat", "bat", "elf", "orc"};
    svl_buffer bytes = {0};
    svl_reader *reader;
    save_hero hero;
    int64_t fewest = 2;
    MUST(save_hero_init(&hero, arena));
    for (int64_t i = 0; i < 4; i++)
        MUST(save_map_of_string_to_int_set(&hero.Kills, svl_string_view(foes[i]), i, arena));
    SHOW(save_map_of_string_to_int_swap_remove(&hero.Kills, svl_string_view("rat")));
    SHOW(save_map_of_string_to_int_remove_if(&hero.Kills, is_rare, &fewest));
    SHOW(hero.Hand.tag == save_item_Coins ? hero.Hand.as.Coins : save_item_unknown);
    MUST(save_item_set_Empty(&hero.Hand, arena));
    SHOW_TEXT(save_item_name(&hero.Hand));
    hero.Seed = UINT64_MAX;
    hero.Face = svl_string_view("abc");
    MUST(svl_format_serialize(svl_json_format_2(), &save_hero_descriptor, &hero, &bytes, &error));
    fwrite(bytes.data, 1, bytes.size, stdout);

    MUST(save_hero_serialize(&hero, &bytes, &error));
    MUST(svl_reader_open(&reader, bytes.data, bytes.size, arena, &error));
    MUST(svl_read_enter(reader, NULL));
    MUST(svl_read_find(reader, "Seed"));
    SHOW(svl_sized_kind(svl_reader_peek(reader).type_name) == SVL_KIND_INT);
    hero.Seed = 0;
    MUST(svl_read_uint64(reader, &hero.Seed));
    SHOW(hero.Seed == UINT64_MAX);
    svl_buffer_free(&bytes);
}

static void show_event(void *user, const svl_event *event)
{
    printf("%s: event %d for %s\n", (const char *)user, (int)event->kind, event->name);
}

static void page(svl_store *store, svl_owner *owner, svl_arena *arena)
{
    static char label[] = "loaded";
    save_chunk *edited;
    const save_chunk *found;
    int64_t *keys;
    size_t count;
    MUST(save_Chunks_edit(owner, 3, &edited, &error));
    MUST(save_array_of_uint16_resize(&edited->Tiles, 500, save_Chunks_arena(owner, 3)));
    MUST(save_Chunks_set(owner, 4, edited, &error));
    MUST(save_Chunks_remove(owner, 3, &error));
    MUST(svl_save(owner, &error));
    MUST(save_Chunks_unload(owner, 4, &error));
    SHOW(save_Chunks_find(owner, 4) != NULL);
    MUST(save_Chunks_load_async(owner, 4, show_event, label, &error));
    MUST(svl_store_wait(store));
    MUST(save_Chunks_get(owner, 4, &found, &error));
    SHOW(found->Tiles.count);
    SHOW(save_Chunks_get(owner, 3, &found, &error));
    MUST(save_Chunks_keys(owner, &keys, &count, arena, &error));
    SHOW(count == 1 ? keys[0] : -1);
}

static svl_status grant(void *user, svl_owner *owner, const char *name, svl_error *failure)
{
    (void)user, (void)name, (void)failure;
    save_Hero_edit(owner)->Cents += 1;
    return SVL_OK;
}

static bool show_report(void *user, const svl_sweep_report *report)
{
    (void)user;
    printf("%s: changed %d, in play %d, error %d, %zu of %zu\n", report->name, report->changed,
           report->in_play, report->error != NULL, report->progress.done, report->progress.total);
    return true;
}

static void run_fleet(svl_store *store, svl_owner *const *both)
{
    static char label[] = "traded";
    save_Hero_edit(both[0])->Cents -= 5;
    save_Hero_edit(both[1])->Cents += 5;
    MUST(svl_edit_finish(both[1], save_Hero_get(both[1]), &error));
    MUST(svl_save_together(both, 2, &error));
    MUST(svl_save_together_async(both, 2, show_event, label, &error));
    MUST(svl_store_wait(store));
    SHOW(svl_owner_lease_left(both[0]) > 0);
    SHOW_TEXT(svl_owner_lenient_changes(both[0]));
    MUST(svl_leave(both[1], &error));

    const svl_sweep_options sweep = {grant, show_report, NULL, NULL, false};
    svl_sweep_progress progress;
    SHOW(svl_sweep(store, &sweep, &progress, &error));
    printf("changed %zu, in play %zu, failed %zu\n", progress.changed, progress.in_play,
           progress.failed);
    const svl_stats *const stats = svl_store_stats(store);
    SHOW(stats->owners);
    SHOW(stats->queued + stats->leases_at_risk);
    SHOW(stats->failed_saves + stats->conflicts + stats->failed_renewals + stats->lost_leases);
}

int main(void)
{
    svl_arena arena = {0};
    svl_store *store;
    svl_owner *both[2];
    svl_store_options options = {.location = "memory:",
                                 .formats = {svl_zstd_format()},
                                 .refuse_ahead = true,
                                 .before_dropping = NULL,
                                 .lenient = svl_lenient_deserialize,
                                 .compression = "zstd"};
    migrate(&arena);
    use_types(&arena);
    MUST(svl_store_options_set(&options, "history_days", "7", &error));
    SHOW_FLOAT(options.history_days);
    MUST(svl_store_open(&store, &save_schema, &options, &error));
    MUST(svl_join(store, "Ada", &both[0], &error));
    MUST(svl_join(store, "Bo", &both[1], &error));
    page(store, both[0], &arena);
    run_fleet(store, both);
    MUST(svl_store_close(store, &error));
    printf("events %d %d %d, last request %d, %s\n", SVL_EVENT_MISSING, SVL_EVENT_MISUSE,
           SVL_EVENT_BEHIND, SVL_REQUEST_RELEASE, SVL_COPY_HISTORY);
    svl_arena_free(&arena);
    return 0;
}
