/* What the commands on schemas share: the project that they work on, its comparison with a
 * baseline, and the printing of what that finds. */
#ifndef CLI_GATE_H
#define CLI_GATE_H

#include "cli/command.h"
#include "compat/findings.h"
#include "emit/emit.h"
#include "project/schema_version.h"

#define PATH_DETAILS                                                                           \
    "A PATH is a .verse file, or a folder to search. Without one, the sources are those that " \
    "savelore.yaml lists."

extern const char *const finding_formats[];

#define FORMAT_FLAG                                                                             \
    {                                                                                           \
        .name = "format", .value = "FORMAT", .help = "how to print", .choices = finding_formats \
    }

struct gate {
    struct invocation *invocation;
    struct project project;
    struct schema_version sources; /* its schema is NULL until it has loaded */
    const struct lock *lock;       /* the project's own, once it has loaded */
    struct text lock_bytes;
    struct report entries; /* what is wrong with the config's, which has a rule or is an error */
    struct findings findings;
};

/* Reads the config. The operands from `first_path` on stand in for its sources. */
bool gate_open(struct gate *gate, struct invocation *invocation, size_t first_path);

/* Reads the project's lock, if there is a project. Its faults go to `report`. */
void gate_read_lock(struct gate *gate, struct report *report);

/* Reads the sources, and returns whether they are fit to compare. */
bool gate_read_sources(struct gate *gate);

/* Adds the findings from `baseline` to the sources, with those about the config's entries. */
void gate_compare(struct gate *gate, const struct schema_version *baseline);

/* For a command that writes: reads the sources and, in a project, holds them against the lock. What
 * breaks goes to the invocation's report, as do the warnings if they are asked for. */
enum exit_status gate_guard(struct gate *gate, bool with_warnings);

/* Drops the findings of one kind. */
void gate_drop(struct gate *gate, enum rule_kind kind);

/* Prints the findings in the format that --format names. If the invocation's report holds errors,
 * they replace the verdict, and every format but text lists them too. */
void gate_print(struct gate *gate, const char *verdict, bool is_diff);

/* From the flags, the config and the defaults, in that order. */
struct emit_options gate_emit_options(const struct gate *gate);

/* "1 change", "2 changes". */
const char *counted(struct pool *pool, size_t count, const char *noun);

#endif
