/* What the `savelore save` commands share: their flags, their schema and their errors. */
#ifndef CLI_SAVE_ACCESS_H
#define CLI_SAVE_ACCESS_H

#include "cli/command.h"
#include "saves/save.h"

#define SAVE_DETAILS                                                                               \
    "A save is a plain or compressed binary record, JSON, or a file store's .save file, "          \
    "which has a record for each root. - is standard input. JSON with no layout needs --type and " \
    "a schema."

#define SCHEMA_FLAGS                                                                       \
    {.name = "schema",                                                                     \
     .value = "SCHEMA",                                                                    \
     .help = "a file, folder, lock, release or git:REV (default: the project's sources)"}, \
        CONFIG_FLAG

#define TYPE_FLAG                                                                                 \
    {                                                                                             \
        .name = "type", .value = "TYPE", .help = "the class, struct, union or root that it holds" \
    }

#define ROOT_FLAG                                                                   \
    {                                                                               \
        .name = "root", .value = "ROOT", .help = "only this root of a store's file" \
    }

/* When a command reads a schema. */
enum schema_need {
    SCHEMA_IF_NAMED, /* only if a flag asks for a schema or a type */
    SCHEMA_IF_FOUND, /* also the project's, if there is one and it has no errors */
    SCHEMA_REQUIRED, /* for its types: the values of its defaults do not matter */
};

/* One run of a `save` command, with the types that it reads saves as. */
struct save_job {
    struct invocation *invocation;
    struct catalog catalog;
    struct report schema_errors; /* why there is no schema; shown only if a save needs one */
};

/* Finds the schema and the type that the flags ask for. Returns false after reporting an error. */
bool save_job_start(struct save_job *job, struct invocation *invocation, enum schema_need need);

/* Reads an operand's file, and reports each save that is not sound. Returns whether all are. */
bool save_job_read(struct save_job *job, size_t operand, struct saves *saves);

/* Reports a save's error, and where any damage is. Returns the diagnostic. */
struct diagnostic *save_job_refuse(struct save_job *job, const struct save *save);

/* Reports a sound save's numbers that are out of a refinement's range. JSON may have been edited,
 * so there it is an error, for which this returns false. It also warns of JSON that has
 * mirrored fields. */
bool save_job_check_edits(const struct save_job *job, const struct save *save);

#endif
