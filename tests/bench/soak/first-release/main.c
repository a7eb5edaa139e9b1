/* A server of the fleet as the first release could have it: with no trades, paged roots or
 * compression, and with a schema that lacks the roots Boxes and Bag, which its saves must keep.
 *
 *   old-server NUMBER */
#include <savelore/postgres.h>
#include <stdlib.h>
#include <unistd.h>

#include "../boxes.h"
#include "../ledger.h"
#include "../process.h"
#include "../stores.h"
#include "../trades.h"
#include "vaults.h"

svl_status open_store(svl_store **store, svl_store_options options, bool compresses,
                      svl_error *error)
{
    (void)compresses;
    options.lease_seconds = LEASE_SECONDS;
    options.drivers[0] = svl_postgres_driver();
    return svl_store_open(store, &vaults_schema, &options, error);
}

bool has_boxes(int player)
{
    (void)player;
    return false;
}

svl_status boxes_play(svl_owner *owner, int player, long receipt, bool may_wait, svl_error *error)
{
    (void)owner, (void)player, (void)receipt, (void)may_wait, (void)error;
    return SVL_OK;
}

svl_status boxes_load_any(svl_owner *owner, svl_error *error)
{
    (void)owner, (void)error;
    return SVL_OK;
}

bool trade(struct seat *seat, bool blocks)
{
    (void)seat, (void)blocks;
    return false;
}

int main(int count, char **words)
{
    if (count != 2 || !getenv("SOAK_FLEET"))
        fail("old-server", "start it with tests/bench/soak/run --with-release");
    srand48(getpid());
    ledger_open();
    fleet_open();
    serve(&fleet->servers[strtoul(words[1], NULL, 10) % SERVERS]);
}
