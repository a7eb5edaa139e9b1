#include "migrations.h"

static svl_status migrate_farm(save_farm *farm, const svl_migration *migration)
{
    if (migration->from < 1) {
        int64_t coins = 0; /* for a save that never held the field */
        const svl_status status = svl_retired_int(migration, "Coins", &coins);
        if (status != SVL_OK && status != SVL_NOT_FOUND)
            return status;
        farm->Cents = coins * 100;
    }
    if (migration->from < 2 && farm->Stalls < (int64_t)farm->Animals.count)
        farm->Stalls = (int64_t)farm->Animals.count;
    return SVL_OK;
}

const save_migrations migrations = {.farm = migrate_farm};
