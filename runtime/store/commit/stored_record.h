/* The bytes of one root or entry, as a binary record and as the backend has them. */
#ifndef SVL_STORE_COMMIT_STORED_RECORD_H
#define SVL_STORE_COMMIT_STORED_RECORD_H

#include "store/commit/context.h"

/* Stands for a record's bytes in a comparison: their count, and 96 bits from two hashes. */
typedef struct svl_digest {
    size_t size;
    uint64_t hash;
    uint32_t checksum;
} svl_digest;

typedef struct svl_stored_record {
    svl_buffer record; /* empty if there is none; for a paged root, its marker */
    svl_buffer text;   /* the stored bytes, if they are in another format than the binary record */
    bool is_included;  /* the next commit is to replace the stored one with this */
    svl_digest lent;   /* of a record whose memory a draft has taken; else its size is 0 */
} svl_stored_record;

svl_stored_record svl_stored_record_empty(svl_allocator allocator);
void svl_stored_record_free(svl_stored_record *stored);

/* Fills an empty one from a blob of the root `index`, and checks it. */
svl_status svl_stored_record_take(svl_stored_record *stored, const svl_store_context *context,
                                  size_t index, const svl_blob *blob, svl_error *error);

/* Makes `text` from `record`, in the format that the store writes. */
svl_status svl_stored_record_format(svl_stored_record *stored, const svl_store_context *context,
                                    svl_error *error);

/* Returns the bytes in the form that a commit takes. */
svl_blob svl_stored_record_blob(const svl_stored_record *stored, const char *name);

/* Gives the memory of a record to an empty buffer, and keeps only its digest. */
void svl_stored_record_lend(svl_stored_record *stored, svl_buffer *to);

/* Whether `draft` has the same record as `stored`. If that was lent, it either gets the
 * draft's bytes, or gives up its `text` too. */
bool svl_stored_record_match(svl_stored_record *stored, svl_stored_record *draft);

#endif
