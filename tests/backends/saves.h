/* Saves written and read as short text, on any backend. */
#ifndef TESTS_BACKENDS_SAVES_H
#define TESTS_BACKENDS_SAVES_H

#include <savelore/store.h>

#include "support/status.h"

/* The last failure of any call below, and what assert_status shows. */
extern svl_error error;

extern const svl_address hero;
extern const svl_address hero_backup;

/* Ids and holders are small numbers. 0 is all zeros, and ANY is NULL. */
enum {
    ANY = -1
};

svl_id id_of(int number);

struct change {
    int id; /* the commit is saved at 1000 times this, in the group "level" */
    int expected;
    int holder;
    bool whole;
    const char *roots; /* "A=1 B= C" stores "1" as A, stores no bytes as B, and removes C */
};

svl_status write_change(const svl_backend *backend, const svl_address *address,
                        struct change change);
svl_status erase_as(const svl_backend *backend, const svl_address *address, int holder);
svl_status lease_as(const svl_backend *backend, const svl_address *address, int holder,
                    double seconds);
svl_status release_as(const svl_backend *backend, const svl_address *address, int holder);

/* These four return text that lasts until the next call of any of them. */

/* The id and the roots in order, as in "2: A=1 B=", or else the status's text. */
const char *shown(const svl_backend *backend, const svl_address *address);
const char *shown_root(const svl_backend *backend, const svl_address *address, const char *root);

/* Sorted lines of "space/owner/copy id", with "?" for a damaged head; or the status's text. */
const char *listed(const svl_backend *backend, const char *space, const char *owner);

/* Returns `part`, repeated `count` times. */
const char *repeated(const char *part, size_t count);

#define assert_shows(backend, address, text) ck_assert_str_eq(shown(backend, address), text)
#define assert_unreadable(backend, address, status) \
    assert_shows(backend, address, svl_status_text(status))

void close_backend(const svl_backend *backend);

#endif
