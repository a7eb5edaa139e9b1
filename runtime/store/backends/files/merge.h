/* The contents of a new file: a commit's roots, and those that it keeps from an old file. */
#ifndef SVL_STORE_BACKENDS_FILES_MERGE_H
#define SVL_STORE_BACKENDS_FILES_MERGE_H

#include "os/atomic_write.h"
#include "store/backends/files/transfer.h"

typedef enum svl_kept {
    SVL_KEEP_NOTHING,
    SVL_KEEP_ENTRIES,
    SVL_KEEP_ALL
} svl_kept;

typedef struct svl_merge {
    /* The caller sets these, and clears the rest. */
    const svl_container *old; /* open until the new file is written; NULL for none */
    svl_kept kept;            /* what to take from it, unless the commit names it */
    bool checks_all;          /* what is not kept is read too, to learn of any flaw */

    /* The first thing found wrong with the old file that did not stop the write. That is a damaged
     * entry, which is carried over with its old CRC, or any failure in what is not kept. */
    svl_error flaw;

    svl_blob frame;
    svl_container_root *roots; /* of the new file, but a kept one has its old offset */
    const void **data;         /* for each root, or NULL if it is kept */
    size_t count;
    svl_file_input input;
    svl_file_output output;
} svl_merge;

/* Works out the new file, and makes it the contents of `replacement`. Writing that fails with
 * SVL_DAMAGED if a kept root is damaged. The merge and `saved` must last until it is written. */
svl_status svl_merge_plan(svl_merge *merge, const svl_system *system, const svl_address *address,
                          const svl_saved *saved, svl_replacement *replacement, svl_arena *arena,
                          svl_error *error);

#endif
