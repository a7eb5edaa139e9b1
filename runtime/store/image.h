/* A save in memory, as bytes: one that was read, or one that is about to be written. */
#ifndef SVL_STORE_IMAGE_H
#define SVL_STORE_IMAGE_H

#include "vault.h"

typedef struct svl_encoded {
    svl_buffer record; /* empty if the root has none */
    svl_buffer text;   /* what is stored, if that is not the binary record */
    bool is_given;     /* in a draft: it replaces the stored one */
} svl_encoded;

/* Stored roots that the owner does not have in this build. It may be moved by assignment. */
typedef struct svl_foreign {
    svl_arena arena;
    svl_blob *blobs;
    size_t count;
} svl_foreign;

typedef struct svl_image {
    svl_arena arena;
    svl_id id; /* all zeros if there is no such save */
    int64_t saved_at;
    svl_name_text group;
    svl_encoded *roots; /* by their index in the schema */
    size_t count;
    svl_foreign foreign;
} svl_image;

/* An empty one, or NULL. svl_image_free takes NULL. */
svl_image *svl_image_create(const svl_vault *vault);
void svl_image_free(svl_image *image);

/* Fills an empty image from the backend. `only` is as the backend's `root`. */
svl_status svl_image_read(svl_image *image, svl_vault *vault, const char *owner, const char *copy,
                          const char *only, svl_error *error);

/* Puts the given roots of a draft into the vault's format. */
svl_status svl_image_format(svl_image *draft, const svl_vault *vault, svl_error *error);

/* One root as a commit names it. */
svl_blob svl_image_blob(const svl_image *image, const svl_vault *vault, size_t index);

/* The roots and group of `base`, except for what `draft` gives, if it is not NULL; and `foreign`.
 * `saved` points into all three, and has the time of `base`. */
svl_status svl_image_gather(const svl_image *base, const svl_image *draft,
                            const svl_foreign *foreign, const svl_vault *vault, svl_saved *saved,
                            svl_arena *arena, svl_error *error);

#endif
