/* A program reads a value of a stored type into this build's type. It is a flat list of
 * instructions, so that types are compared once, and not again for each instance.
 *
 * A program is compiled when its first value is met. Numbers, and the members of flat structs and
 * tuples, are read in line. Whatever holds anything else runs an inner program. */
#ifndef SVL_CORE_CODEC_PROGRAM_H
#define SVL_CORE_CODEC_PROGRAM_H

#include "core/codec/plan.h"

/* Each is a bit, which keeps a compiler from turning the interpreter's tests into a jump through a
 * table. Processors predict the tests better. */
typedef enum svl_operation {
    SVL_OP_END = 1 << 0,
    SVL_OP_COPY = 1 << 1,     /* `size` bytes of numbers */
    SVL_OP_CONSTANT = 1 << 2, /* stores the `size` bytes at `data`, and reads nothing */
    SVL_OP_DEFAULTS = 1 << 3, /* builds the `size` fields of `to` that are listed at `data` */
    SVL_OP_LOGIC = 1 << 4,
    SVL_OP_ENUM = 1 << 5, /* its plan is `data`, and its first `size` values keep their numbers */
    SVL_OP_STRING = 1 << 6,
    SVL_OP_SMALL_OPTION = 1 << 7, /* of `size` bytes of numbers */
    SVL_OP_PLAIN_ARRAY = 1 << 8,  /* of items that are copied whole */
    SVL_OP_KEEP = 1 << 9, /* keeps the field at the index `size` in `from` as an unknown one */
    /* These two do so for a field that is like the unknown field `data`. The first takes `size`
     * bytes of numbers. The second takes a `from`, whose items, if it has any, take `size` each. */
    SVL_OP_KEEP_NUMBERS = 1 << 10,
    SVL_OP_KEEP_SIMPLE = 1 << 11,
    /* These four run `inner`, whose members lie `size` levels deeper than this one. */
    SVL_OP_NESTED = 1 << 12,
    SVL_OP_OPTION = 1 << 13,
    SVL_OP_LIST = 1 << 14,
    SVL_OP_BOXED = 1 << 15, /* a variant, which is the field `data` of the union `to` */
    /* Each of these is a whole program. It reads a shape number, and goes on with that shape's
     * program. `inner` is that of the last shape, whose number is `size`. `offset` is that of the
     * pointer to the unknown fields. */
    SVL_OP_CLASS = 1 << 16,
    SVL_OP_SHAPE = 1 << 17 /* for a union, or a struct or tuple that is stored empty */
} svl_operation;

typedef struct svl_instruction {
    svl_operation operation;
    uint32_t offset; /* of the member, in the C value that the program fills */
    uint32_t size;
    uint32_t index; /* with `holder`, the member's name in a path */
    const svl_type *holder;
    const svl_type *from;
    const svl_type *to;
    const void *data;
    struct svl_instruction *inner; /* NULL until it is needed */
} svl_instruction;

/* The programs of one conversion. */
typedef struct svl_programs {
    svl_plans *plans;
    svl_arena scratch;
    /* Nothing that holds members is read in line, and no default is made a constant. So the depth
     * and the path of every default and map are known. */
    bool is_exact;
} svl_programs;

/* Whether the program of a value of this type reads its members, and not the value as one member.
 */
static inline bool svl_program_opens(const svl_type *type)
{
    return svl_has_members(type->kind) || type->kind == SVL_TYPE_UNION;
}

/* Returns the program that this conversion has compiled for a plan, or NULL. */
static inline svl_instruction *svl_program_of_plan(const svl_programs *programs,
                                                   const svl_plan *plan)
{
    return plan->program_user == programs->plans->conversions ? plan->program : NULL;
}

/* These compile a program, and return NULL if the types do not match or memory runs out. The first
 * gives that of what follows a shape's number, and the second the one that an instruction runs. */
svl_instruction *svl_program_for_shape(svl_programs *programs, const svl_type *shape,
                                       const svl_type *to);
svl_instruction *svl_program_inside(svl_programs *programs, const svl_instruction *outer);

#endif
