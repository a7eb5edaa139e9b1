/* The one place where the commands decompress records. They may have been built without libzstd. */
#ifndef SAVES_COMPRESSED_H
#define SAVES_COMPRESSED_H

#include "support/pool.h"

/* Whether the bytes are a compressed record, even a truncated or damaged one. */
bool compressed_recognize(const void *data, size_t size);

/* Gives the plain record in a compressed one, as a game gets it. Without libzstd, one that shows no
 * damage fails with SVL_NEWER. */
svl_status compressed_expand(const void *data, size_t size, svl_buffer *record, svl_error *error);

/* Does what svl_record_verify does, for a plain or a compressed record. */
svl_status compressed_verify(const void *data, size_t size, svl_error *error);

/* What came out of a compressed record that may be damaged. */
struct recovery {
    svl_buffer plain; /* the caller frees it */
    bool is_finished; /* zstd reached the end of its data, although the bytes may still be wrong */
    const char *obstacle; /* why no more was tried, if that was not the damage; or NULL */
};

/* Decompresses as far as zstd gets, within the limits of loading and whatever the envelope says. */
struct recovery compressed_recover(const void *data, size_t size);

#endif
