/* PostgreSQL behind a TLS proxy, and behind a pooler. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "places.h"

/* Whether the end of a reply is left in OpenSSL's buffer depends on the sizes of its rows. */
START_TEST(replies_in_large_tls_records_arrive)
{
    static const char bytes[40000];
    const svl_backend backend = open_place(POSTGRES);
    for (size_t i = 0; i < 40; i++) {
        char name[8];
        snprintf(name, sizeof name, "%zu", i);
        const svl_blob blobs[] = {{"A", bytes, 9000}, {"B", bytes, 1000 * i}, {"C", bytes, 8000}};
        const svl_commit commit = {NULL, NULL, true, {{id_of(1), 0, ""}, blobs, 3}};
        assert_ok(backend.write(backend.self, &(svl_address){"", name, ""}, &commit, &error));
    }
    close_backend(&backend);
    run_expecting(0,
                  "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
                  " -subj /CN=localhost -keyout key.pem -out proxy.pem && cat key.pem >>proxy.pem");
    /* Each connection starts with a small buffer, which a large reply enlarges for good. */
    write_file("load",
               "url=postgresql://savelore@127.0.0.1:$PROXY_PORT/postgres?sslmode=require\n"
               "for owner in $(seq 0 39); do savelore store list $url $owner || exit; done");
    ck_assert_str_eq(run_expecting(0,
                                   "python3 \"$SOURCE_ROOT/tests/backends/tls_proxy.py\" proxy.pem"
                                   " \"$TEST_POSTGRES_FOLDER/.s.PGSQL.5432\" sh load")
                         .out,
                     repeated("A\nB\nC\n", 40));
}
END_TEST

/* Both clients share one session of the server, which is reset after each transaction. */
START_TEST(transaction_pooling_works)
{
    const char *const folder = getenv("TEST_POSTGRES_FOLDER");
    char text[1024];
    ck_assert_ptr_nonnull(location_of(POSTGRES));
    snprintf(text, sizeof text,
             "[databases]\npostgres = host=%s user=savelore\n"
             "[pgbouncer]\nlisten_addr =\nunix_socket_dir = %s\nlisten_port = 6432\n"
             "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
             "server_reset_query_always = 1\n%s",
             folder, folder, geteuid() == 0 ? "user = nobody\n" : "");
    write_file("pgbouncer.ini", text);
    /* Debian puts it in /usr/sbin. Check ends it with the test's process group. */
    run_expecting(0, "PATH=$PATH:/usr/sbin; command -v pgbouncer && { pgbouncer pgbouncer.ini "
                     ">pgbouncer.log 2>&1 & echo $! >pgbouncer.pid; }");
    snprintf(text, sizeof text, "%s&port=6432", location_of(POSTGRES));
    run_expecting(
        0, "until pg_isready -d '%s'; do kill -0 $(cat pgbouncer.pid) || exit; sleep 0.05; done",
        text);
    const svl_backend one = open_location(text);
    const svl_backend other = open_location(text);
    assert_ok(lease_as(&one, &hero, 7, 60));
    assert_ok(write_change(&one, &hero, (struct change){1, 0, 7, .roots = "A=1"}));
    assert_status(lease_as(&other, &hero, 8, 60), SVL_BUSY);
    assert_ok(release_as(&one, &hero, 7));
    assert_ok(write_change(&other, &hero, (struct change){2, 1, .roots = "B=2"}));
    assert_shows(&one, &hero, "2: A=1 B=2");
    close_backend(&one);
    close_backend(&other);
    run_expecting(0, "kill $(cat pgbouncer.pid)");
}
END_TEST

TCase *proxies_case(void)
{
    TCase *const tests = places_case("proxies");
    tcase_add_test(tests, replies_in_large_tls_records_arrive);
    tcase_add_test(tests, transaction_pooling_works);
    return tests;
}
