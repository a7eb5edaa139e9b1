/* The soak's command line. */
#include <stdlib.h>
#include <string.h>

#include "ledger.h"
#include "process.h"
#include "server.h"
#include "soaks.h"

static _Noreturn void fail_with_usage(void)
{
    fail("usage", "soak kills LOCATION KILLS, or soak fleet DATABASE_SCRIPT PLAYERS MISHAPS "
                  "[--brief] [--old-server PROGRAM] [--split-trades]");
}

static int count_of(const char *text)
{
    char *end;
    const long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > MAX_PLAYERS)
        fail(text, "not a count from 1 to 1000000");
    return (int)count;
}

static struct audit run_fleet(int count, char **words)
{
    struct fleet_options options = {
        .database_script = words[0], .players = count_of(words[1]), .mishaps = count_of(words[2])};
    for (int i = 3; i < count; i++) {
        if (strcmp(words[i], "--split-trades") == 0)
            options.splits_trades = true;
        else if (strcmp(words[i], "--old-server") == 0 && i + 1 < count)
            options.old_server = words[++i];
        else if (strcmp(words[i], "--brief") == 0)
            options.is_brief = true;
        else
            fail_with_usage();
    }
    return soak_fleet(&options);
}

int main(int count, char **words)
{
    struct audit audit;
    const bool is_fleet = count >= 5 && strcmp(words[1], "fleet") == 0;
    ledger_open();
    if (is_fleet)
        audit = run_fleet(count - 2, words + 2);
    else if (count == 4 && strcmp(words[1], "kills") == 0)
        audit = soak_kills(words[2], count_of(words[3]));
    else
        fail_with_usage();
    audit_print(&audit);
    const bool expects_trades = is_fleet && !fleet->splits_trades;
    const bool has_played = audit.acknowledged > 0 && (audit.trades > 0 || !expects_trades);
    return has_played && audit_is_clean(&audit) ? EXIT_SUCCESS : EXIT_FAILURE;
}
