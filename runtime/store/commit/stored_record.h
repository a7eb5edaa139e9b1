/* The bytes of one root or entry, as a binary record and as the backend has them. */
#ifndef SVL_STORE_COMMIT_STORED_RECORD_H
#define SVL_STORE_COMMIT_STORED_RECORD_H

#include "store/commit/context.h"

typedef struct svl_stored_record {
    svl_buffer record; /* empty if there is none; for a paged root, its marker */
    svl_buffer text;   /* the stored bytes, if they are in another format than the binary record */
    bool is_included;  /* the next commit is to replace the stored one with this */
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

bool svl_stored_record_equal(const svl_stored_record *a, const svl_stored_record *b);

#endif
