/* A paged root's marker is stored under the root's own name, in place of its record:
 *
 *     "\x89SVL"  u16 format 1  u16 flags 2  u32 kept_for  stamp  base  names  u32 CRC-32C
 *
 * A build in which the root is not paged takes that for a newer record, and leaves the save alone.
 * The marker also tells which entries the save holds, so that saves can be compared, and a backup
 * brought up to date, without reading them all. */
#ifndef SVL_STORE_BASE_MARKER_H
#define SVL_STORE_BASE_MARKER_H

#include <savelore/backend.h>

/* `{0}` describes a root that has no marker, and so no entries. */
typedef struct svl_marker {
    svl_id stamp;      /* random, and new whenever an entry changes */
    svl_id base;       /* the stamp before that change */
    const char *names; /* of the entries that differ from the base, each with its NUL */
    size_t names_size;
    uint32_t kept_for; /* the layout for which an SVL_COPY_MIGRATION has been kept, or 0 */
} svl_marker;

/* Whether the bytes are a marker, sound or damaged. `blob` may be NULL. */
bool svl_marker_recognize(const svl_blob *blob);
bool svl_saved_has_markers(const svl_saved *saved);

/* Sets `marker`, which then points into the blob, or to `{0}` if the blob is NULL or no marker.
 * Fails with SVL_DAMAGED. */
svl_status svl_marker_read(svl_marker *marker, const svl_blob *blob, svl_error *error);

/* Returns the name after `name`, or the first if that is NULL; or NULL after the last. */
const char *svl_marker_next(const svl_marker *marker, const char *name);

/* These make a marker in a buffer, and as a blob's bytes. They return false for lack of memory. */
bool svl_marker_write(const svl_marker *marker, svl_buffer *bytes);
bool svl_marker_spell(const svl_marker *marker, svl_blob *blob, svl_arena *arena);

/* Gives each of the save's markers a new stamp whose base no save has, so that its entries are not
 * taken for those of any other save. */
svl_status svl_saved_restamp(svl_saved *saved, svl_arena *arena, svl_error *error);

#endif
