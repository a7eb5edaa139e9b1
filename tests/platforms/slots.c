/* Plays one turn in each slot of a file store, on whatever platform it is built for.
 *
 *   slots TURN   expects each slot to be at that turn, and saves it at the next */
#include <string.h>

#include "expect.h"
#include "one.h"

#ifndef SVL_DROP_IN
#include <savelore/store.h>
#endif

/* Names that some file system would refuse, or take for one another. */
static const char *const names[] = {"Zoë 🐉", "勇者", "hero", "Hero", "CON", "a/b\\c:d?", "end. "};

enum {
    SLOT_COUNT = sizeof names / sizeof *names
};

static void play(svl_store *store, size_t slot, long turn)
{
    svl_owner *owner = NULL;
    EXPECT(svl_join(store, names[slot], &owner, NULL) == SVL_OK);
    EXPECT(one_World_has(owner) == (turn > 0));
    one_world *const world = one_World_edit(owner);
    EXPECT(world->Turn == turn && world->Kinds.Number == 0x0102030405060708);
    EXPECT(turn == 0 || strcmp(world->Kinds.Chain.Label.data, names[slot]) == 0);
    EXPECT(svl_string_set(&world->Kinds.Chain.Label, names[slot], one_World_arena(owner)) ==
           SVL_OK);
    world->Turn++;
    EXPECT(svl_leave(owner, NULL) == SVL_OK);
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2);
    const svl_store_options options = {.location = "Spielstände/セーブ 🐉"};
    svl_store *store = NULL;
    EXPECT(svl_store_open(&store, &one_schema, &options, NULL) == SVL_OK);
    for (size_t slot = 0; slot < SLOT_COUNT; slot++)
        play(store, slot, strtol(argv[1], NULL, 10));

    svl_arena arena = {0};
    svl_slots slots;
    EXPECT(svl_slot_list(store, NULL, &slots, &arena, NULL) == SVL_OK && slots.count == SLOT_COUNT);
    for (size_t slot = 0; slot < SLOT_COUNT; slot++) {
        size_t listed = 0;
        for (size_t i = 0; i < slots.count; i++)
            listed += strcmp(slots.items[i].name, names[slot]) == 0;
        EXPECT(listed == 1);
    }
    svl_arena_free(&arena);
    EXPECT(svl_store_close(store, NULL) == SVL_OK);
    return EXIT_SUCCESS;
}
