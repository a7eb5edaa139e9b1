/* The steps that farm.verse declares, which the game and its test share. */
#include "save.h"

svl_status save_farm_BuildStalls(save_farm *value, const svl_migration *migration)
{
    (void)migration;
    if (value->Stalls < (int64_t)value->Animals.count)
        value->Stalls = (int64_t)value->Animals.count;
    return SVL_OK;
}
