/* Made-up saves, for testing migrations. */
#ifndef SAVES_SAMPLE_H
#define SAVES_SAMPLE_H

#include "saves/save.h"

/* Makes a record, within the descriptor's limit, whose values differ from their defaults and whose
 * versions are current. A value depends only on the seed, its path and its type, so that a field
 * has the same value in the samples of every release. `declared` is from catalog_declared_type. */
svl_status sample_make(struct pool *pool, const svl_descriptor *descriptor,
                       const struct type *declared, uint64_t seed, svl_buffer *record,
                       svl_error *error);

#endif
