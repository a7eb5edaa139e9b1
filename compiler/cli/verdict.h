/* What `save verify` and `store verify` share: whether a save loads, and the summary. */
#ifndef CLI_VERDICT_H
#define CLI_VERDICT_H

#include "cli/save_access.h"

/* Returns whether an opened save loads. If it does not, a line in `out` says why. Neither that line
 * nor any warning points into `pool`. */
bool verdict_on_save(struct pool *pool, const struct catalog *catalog, struct save *save,
                     struct text *out, struct report *warnings);

/* Adds such a line. */
void verdict_add_fault(struct text *out, const char *label, const char *fault);

/* Prints the summary, and returns the command's exit status. */
enum exit_status verdict_on_all(const struct save_job *job, size_t loaded, size_t refused);

#endif
