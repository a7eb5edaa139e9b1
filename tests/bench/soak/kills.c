/* Kills a process that saves without pause, again and again, and audits the store each time. */
#include <stdio.h>

#include "ledger.h"
#include "os/inline/clock.h"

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
    svl_store *store;
    svl_owner *owner;
    svl_error error;
    svl_status status = open_store(&store, location, compresses, &error);
    if (status == SVL_OK)
        status = join_player(store, player, &owner, &error);
    while (status == SVL_OK) {
        long receipt = 0;
        status = ledger_play(owner, player, &receipt, &error);
        if (status != SVL_OK)
            break;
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
    struct progress *const progress = share(sizeof *progress);
    struct audit audit = {0, 0, 0, 0};
    int done = 0;
    int during_save = 0;
    for (; done < kills && audit.lost + audit.wrong == 0; done++) {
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
        audit = ledger_audit(location, PLAYERS);
    }
    printf("%d kills, %d of them during a save\n", done, during_save);
    return audit;
}
