/* What one game server can do when its database is far away. `run` explains the arguments.
 *
 *   fleet-bench SCENE SIZE IN_FLIGHT PERIODS JOINS */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "database.h"
#include "game.h"
#include "scenes.h"

static const struct scene {
    const char *name;
    void (*measure)(const struct sizes *sizes);
} scenes[] = {
    {"visits", measure_visits},
    {"hold", measure_hold},
    {"trades", measure_trades},
    {"sweep", measure_sweep},
};

static size_t count_of(const char *text)
{
    char *end;
    const long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > 1000000)
        fail(text, "not a count from 1 to 1000000");
    return (size_t)count;
}

int main(int count, char **words)
{
    delayed_url = getenv("DELAYED_POSTGRES_URL");
    direct_url = getenv("TEST_POSTGRES_URL");
    if (count != 6 || !delayed_url || !direct_url)
        fail("usage", "start it with tests/bench/fleet/run");
    const struct sizes sizes = {count_of(words[2]), count_of(words[3]), count_of(words[4]),
                                count_of(words[5])};
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        if (strcmp(words[1], scenes[i].name) == 0) {
            database_describe();
            scenes[i].measure(&sizes);
            return EXIT_SUCCESS;
        }
    }
    fail(words[1], "there is no such scene");
}
