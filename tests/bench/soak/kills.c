/* Kills a process that saves without pause, again and again, and audits the store each time. */
#include <stdio.h>

#include "boxes.h"
#include "ledger.h"
#include "os/inline/clock.h"
#include "process.h"
#include "soaks.h"
#include "stores.h"

enum {
    PLAYERS = 5
};

struct progress {
    atomic_int saves; /* that this process has finished */
    atomic_bool is_saving;
    atomic_int microseconds; /* that the last save took, in any process */
};

static _Noreturn void save_for_ever(const char *location, int player, bool compresses,
                                    struct progress *progress)
{
    const svl_store_options options = {.location = location, .autosave = SVL_AUTOSAVE_OFF};
    char name[NAME_SIZE];
    svl_store *store;
    svl_owner *owner;
    svl_error error;
    svl_status status = open_store(&store, options, compresses, &error);
    if (status == SVL_OK)
        status = svl_join(store, name_player(player, name), &owner, &error);
    while (status == SVL_OK) {
        const long receipt = ledger_issue();
        status = boxes_play(owner, player, receipt, true, &error);
        if (status != SVL_OK)
            break;
        ledger_play(owner, player, receipt);
        const double start = svl_clock_steady();
        progress->is_saving = true;
        status = svl_save(owner, &error);
        if (status == SVL_OK)
            ledger_acknowledge(receipt);
        progress->is_saving = false;
        progress->microseconds = (int)((svl_clock_steady() - start) * 1e6);
        progress->saves++;
    }
    fail("the saving process", error.message);
}

struct audit soak_kills(const char *location, int kills)
{
    struct progress *const progress = share("SOAK_PROGRESS", sizeof *progress);
    struct audit audit = {0};
    int done = 0;
    int during_save = 0;
    for (; done < kills && audit_is_clean(&audit); done++) {
        progress->saves = 0;
        progress->is_saving = false;
        const pid_t child = start_child();
        if (child == 0)
            save_for_ever(location, done % PLAYERS, done % 3 == 0, progress);
        /* After up to three saves, and then anywhere in the next; with none, also in the join. */
        for (int i = 0; progress->saves < done % 4 && i < 100000; i++)
            pause_for(0.0002);
        pause_for(random_below(progress->microseconds + 1) / 1e6);
        kill_child(child);
        during_save += progress->is_saving;
        audit = audit_store(location, PLAYERS, 0);
    }
    printf("%d kills, %d of them during a save\n", done, during_save);
    return audit;
}
