/* One ordinary root of 57 MB, with a small one beside it. Its value is that of workload L, which
 * takes more memory for its size than tiles do. */
#include <stdio.h>

#include "measure.h"
#include "workloads.h"

enum {
    ENTITIES = 540000,
    ROUNDS = 5
};

void build_root(void)
{
    svl_store *const store = open_store(&bench_schema);
    svl_owner *owner = NULL;
    require(svl_join(store, "hero", &owner, &cause));
    bench_world *const world = bench_Worlds_edit(owner);
    *world = make_world(1, 6, bench_Worlds_arena(owner));
    world->Entities.count = ENTITIES;
    require(svl_store_close(store, &cause));
}

typedef enum change {
    CHANGE_LARGE,
    CHANGE_NOTHING,
    CHANGE_SMALL
} change;

static void measure(svl_store *store, svl_owner *owner, change what, const char *label, double size)
{
    double stalls[ROUNDS];
    double bytes[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        if (what == CHANGE_LARGE)
            bench_Worlds_edit(owner)->Entities.items[i].Health++;
        else if (what == CHANGE_SMALL)
            bench_Saves_edit(owner)->Player.Gold++;
        const struct autosave autosave = time_autosave(store, owner);
        stalls[i] = autosave.stall;
        bytes[i] = autosave.bytes;
    }
    printf("%-32s game's thread %.3f ms, written at most %.3fx\n", label,
           percentile(stalls, ROUNDS, 0.5), percentile(bytes, ROUNDS, 1) / size);
}

void play_root(void)
{
    const double start = milliseconds();
    svl_store *const store = open_store(&bench_schema);
    svl_owner *owner = NULL;
    require(svl_join(store, "hero", &owner, &cause));
    const double joining = milliseconds() - start;
    const double size = (double)bench_world_size(bench_Worlds_get(owner));
    measure(store, owner, CHANGE_LARGE, "an edit", size);
    measure(store, owner, CHANGE_NOTHING, "no edit", size);
    require(svl_edit_finish(owner, bench_Worlds_get(owner), &cause));
    time_autosave(store, owner);
    measure(store, owner, CHANGE_NOTHING, "no edit, once finished", size);
    measure(store, owner, CHANGE_SMALL, "another root, once finished", size);
    bench_Worlds_edit(owner)->Entities.items[0].Health++;
    require(svl_save_async(owner, NULL, NULL, NULL, &cause));
    require(svl_store_close(store, &cause));
    printf("%.1f MB: join %.0f ms, peak %.1f MB, which is %.2fx\n", size / 1e6, joining,
           peak_memory() / 1e6, peak_memory() / size);
}
