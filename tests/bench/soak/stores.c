/* Opens the store with all that this release has. */
#include "stores.h"

#include <savelore/postgres.h>
#include <savelore/sqlite.h>
#include <savelore/zstd.h>

#include "ledger.h"
#include "vaults.h"

svl_status open_store(svl_store **store, svl_store_options options, bool compresses,
                      svl_error *error)
{
    options.lease_seconds = LEASE_SECONDS;
    options.drivers[0] = svl_sqlite_driver();
    options.drivers[1] = svl_postgres_driver();
    options.formats[0] = svl_zstd_format();
    options.compression = compresses ? "zstd" : "none";
    return svl_store_open(store, &vaults_schema, &options, error);
}
