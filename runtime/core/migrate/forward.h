/* The rules by which a load works new fields out from old ones. docs/migrations.md states them.
 *
 * They need to know what the save held. So an instance has marks beside it while it loads, one for
 * each of its bytes. A field's mark is at the field's offset, which gives each nested instance its
 * own share of the marks. */
#ifndef SVL_CORE_MIGRATE_FORWARD_H
#define SVL_CORE_MIGRATE_FORWARD_H

#include "core/value/value.h"

enum {
    SVL_MARK_STORED = 1,       /* the save has the field */
    SVL_MARK_WRITERS_OWN = 2,  /* the save's writer knew it, and each field on the way to it */
    SVL_MARK_HELD = 4,         /* it is stored, or it or something in it was worked out */
    SVL_MARK_EDITED = 8,       /* it is mirrored, and was found to differ from its expression */
    SVL_MARK_READ = 16,        /* a migration that ran has read it */
    SVL_MARK_CHANGED = 32,     /* a migration has written it, or something in it */
    SVL_MARK_FRESH = 64,       /* the migration that is running has changed it */
    SVL_MARK_GIVEN = 128,      /* the migration that wrote it is one of an outer instance */
    SVL_MARK_UNFINISHED = 256, /* and that outer instance is still running its migrations */
    SVL_MARK_EVALUATED = 512   /* its @from has run, and its former bytes are kept in the marks */
};

typedef struct svl_mark {
    uint16_t flags;
    unsigned char former_byte;
    /* If a migration has written the whole field, this is the size of the instance whose migrations
     * led to that. An instance is larger than any that it holds, so this tells how far out it was.
     */
    uint32_t origin;
} svl_mark;

/* A value with its marks. */
typedef struct svl_marked {
    const svl_type *type;
    unsigned char *value;
    svl_mark *marks; /* NULL for a value that needs none */
} svl_marked;

static inline svl_marked svl_marked_member(svl_marked holder, const svl_field *field)
{
    const svl_marked member = {field->type, holder.value + field->offset,
                               holder.marks ? holder.marks + field->offset : NULL};
    return member;
}

/* An instance starts where its first field does, so its own mark is at its `unknown_` instead. */
static inline uint16_t *svl_marked_flags(svl_marked member)
{
    return &member.marks[member.type->unknown_offset].flags;
}

typedef struct svl_forwarder {
    svl_arena *arena;
    svl_error *error;
    bool has_run;    /* some migration has */
    uint32_t origin; /* the size of the outermost instance that is running its migrations */
} svl_forwarder;

/* Runs the field migrations that are due in one instance, after those of the instances in it. */
svl_status svl_forward_instance(svl_forwarder *state, svl_marked instance);

/* Adjusts a default that is to stand for an empty option or array. Older builds know it by the
 * defaults of its legacy fields, so a new field whose own default disagrees is worked out anew. */
svl_status svl_forward_default(const svl_type *type, void *value, svl_arena *arena,
                               svl_error *error);

#endif
