/* Kills a process that saves without pause, again and again, and audits the store each time. */
#include <stdio.h>

#include "ledger.h"

enum {
    PLAYERS = 8
};

static _Noreturn void save_for_ever(const char *location, int player, atomic_bool *is_saving)
{
    svl_store *store;
    svl_owner *owner;
    svl_error error;
    svl_status status = open_store(&store, location, &error);
    if (status == SVL_OK)
        status = join_player(store, player, &owner, &error);
    while (status == SVL_OK) {
        const long receipt = ledger_play(owner, player);
        *is_saving = true;
        status = svl_save(owner, &error);
        *is_saving = false;
        if (status == SVL_OK)
            ledger_acknowledge(receipt);
    }
    fail("the saving process", error.message);
}

struct audit soak_kills(const char *location, int kills)
{
    atomic_bool *const is_saving = share(sizeof *is_saving);
    struct audit audit = {0, 0, 0, 0};
    int done = 0;
    int during_save = 0;
    for (; done < kills && audit.lost + audit.wrong == 0; done++) {
        *is_saving = false;
        const pid_t child = start_child();
        if (child == 0)
            save_for_ever(location, done % PLAYERS, is_saving);
        /* One kill in ten is aimed at opening and joining. */
        const bool is_early = done % 10 == 0;
        for (int i = 0; !is_early && !*is_saving && i < 100000; i++)
            pause_for(0.0001);
        pause_for(random_below(is_early ? 2000 : 20000) / 1e6);
        kill_child(child);
        during_save += *is_saving;
        audit = ledger_audit(location, PLAYERS);
    }
    printf("%d kills, %d of them during a save\n", done, during_save);
    return audit;
}
