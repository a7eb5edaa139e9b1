/* What the commands on schemas share: the project that they work on, and its check. */
#ifndef CLI_GATE_H
#define CLI_GATE_H

#include "cli/command.h"
#include "emit/emit.h"
#include "project/resolve.h"

#define PATH_DETAILS                                                                           \
    "A PATH is a .verse file, or a folder to search. Without one, the sources are those that " \
    "savelore.yaml lists."

struct gate {
    struct invocation *invocation;
    struct project project;
    struct edition sources;
    const struct lock *lock; /* NULL outside a project */
    struct text lock_bytes;
};

/* Reads the config. The operands from `first_path` on stand in for its sources. */
bool gate_open(struct gate *gate, struct invocation *invocation, size_t first_path);

/* Reads the sources and, in a project, holds them against the lock. What breaks goes to the
 * invocation's report. */
enum exit_status gate_guard(struct gate *gate, bool with_warnings);

/* From the flags, the config and the defaults, in that order. */
struct emit_options gate_emit_options(const struct gate *gate);

#endif
