/* Compiles programs. */
#include "core/codec/program.h"

#include "core/base/cold.h"
#include "core/value/builder.h"

/* Real schemas need a few kilobytes of quick programs. A record that needs more than this is left
 * to exact ones, whose size follows that of its layout. */
enum {
    MOST_QUICK_BYTES = 4 << 20
};

typedef struct program_draft {
    svl_programs *programs;
    svl_instruction *instructions;
    size_t count;
    size_t capacity;
    bool failed;
    uint32_t index; /* with `holder`, the member that is being added */
    const svl_type *holder;
    svl_instruction spare; /* takes what is added after a failure */
} program_draft;

/* Makes room for this many more instructions, and the end. */
SVL_COLD static void reserve_instructions(program_draft *draft, size_t more)
{
    svl_programs *const programs = draft->programs;
    if (draft->failed || draft->capacity - draft->count > more)
        return;
    draft->capacity = 2 * draft->count + more + 1;
    void *const larger =
        programs->is_exact || svl_arena_size(&programs->scratch) < MOST_QUICK_BYTES
            ? svl_arena_array(&programs->scratch, draft->capacity, sizeof draft->spare)
            : NULL;
    if (larger && draft->count > 0)
        memcpy(larger, draft->instructions, draft->count * sizeof draft->spare);
    draft->instructions = (svl_instruction *)larger;
    draft->failed = !larger;
}

SVL_COLD static svl_instruction *add_instruction(program_draft *draft, svl_operation operation,
                                                 uint32_t offset, uint32_t size)
{
    reserve_instructions(draft, 0);
    svl_instruction *const added =
        draft->failed ? &draft->spare : &draft->instructions[draft->count++];
    *added = (svl_instruction){operation, offset, size, draft->index, draft->holder,
                               NULL,      NULL,   NULL, NULL};
    return added;
}

/* Numbers that are neighbours in C too are one copy, unless each needs its bytes swapped. */
static void add_copy(program_draft *draft, uint32_t offset, uint32_t size)
{
    svl_instruction *const last =
        draft->failed || draft->count == 0 ? NULL : &draft->instructions[draft->count - 1];
    if (!SVL_BIG_ENDIAN && last && last->operation == SVL_OP_COPY &&
        last->offset + last->size == offset)
        last->size += size;
    else
        add_instruction(draft, SVL_OP_COPY, offset, size);
}

/* Returns the constant's bytes, which start as zeros; or NULL on failure. */
SVL_COLD static void *add_constant(program_draft *draft, uint32_t offset, uint32_t size)
{
    void *const bytes = svl_arena_zeros(&draft->programs->scratch, 1, size);
    draft->failed |= !bytes;
    add_instruction(draft, SVL_OP_CONSTANT, offset, size)->data = bytes;
    return draft->failed ? NULL : bytes;
}

/* The instruction takes `count` of the plan's missing fields, from `first` on. */
static svl_instruction missing_fields(const svl_plan *plan, uint32_t first, uint32_t count,
                                      uint32_t offset)
{
    return (svl_instruction){.operation = SVL_OP_DEFAULTS,
                             .offset = offset,
                             .size = count,
                             .to = plan->to,
                             .data = &plan->missing[first]};
}

/* In a quick program, a default that points to nothing is built here, once. */
static void add_defaults(program_draft *draft, const svl_plan *plan, uint32_t offset)
{
    if (draft->programs->is_exact || plan->to->kind == SVL_TYPE_UNION) {
        *add_instruction(draft, SVL_OP_DEFAULTS, 0, 0) =
            missing_fields(plan, 0, plan->missing_count, offset);
        return;
    }
    for (uint32_t i = 0; i < plan->missing_count; i++) {
        const svl_field *const field = plan->missing[i];
        void *const bytes = add_constant(draft, offset + field->offset, field->type->size);
        svl_arena none = svl_arena_fixed(NULL, 0);
        svl_builder builder = {&none, 0, NULL};
        if (bytes && svl_build_missing(&builder, plan->to, field, bytes,
                                       SVL_MAX_DEPTH - SVL_SHALLOW_DEPTH) != SVL_OK)
            draft->instructions[draft->count - 1] = missing_fields(plan, i, 1, offset);
    }
}

/* Returns NULL on failure. */
SVL_COLD static const svl_plan *draft_plan(program_draft *draft, const svl_type *from,
                                           const svl_type *to)
{
    const svl_plan *plan = NULL;
    draft->failed =
        draft->failed || svl_plan_find(draft->programs->plans, from, to, &plan, NULL) != SVL_OK;
    return draft->failed ? NULL : plan;
}

static void add_members(program_draft *draft, const svl_type *from, const svl_type *to,
                        uint32_t offset);

/* Whether values of the stored type start with a shape number. */
static bool has_shape_number(const svl_type *from)
{
    return from->kind == SVL_TYPE_CLASS || (svl_has_members(from->kind) && from->count == 0);
}

/* An option or an array of plain items needs no inner program. */
static void match_container(svl_instruction *added)
{
    const svl_type *const to = added->to;
    const svl_type *const item = to->fields->type;
    const bool is_small_option = to->kind == SVL_TYPE_OPTION && !(to->flags & SVL_FLAG_BOXED) &&
                                 item->size <= SVL_BLOCK_BYTES && !SVL_BIG_ENDIAN;
    added->size = to->kind != SVL_TYPE_MAP && svl_program_opens(item) ? 2 : 1;
    if ((is_small_option || to->kind == SVL_TYPE_ARRAY) &&
        svl_same_numbers_size(added->from->fields->type, item) == item->size) {
        added->operation = is_small_option ? SVL_OP_SMALL_OPTION : SVL_OP_PLAIN_ARRAY;
        added->size = item->size;
    }
}

static void match_enum(program_draft *draft, svl_instruction *added)
{
    const svl_type *const to = added->to;
    const svl_plan *const plan = draft_plan(draft, added->from, to);
    added->data = plan;
    while (plan && to->size == sizeof(uint32_t) && added->size < added->from->count &&
           added->size < to->count && plan->targets[added->size] == &to->fields[added->size])
        added->size++;
}

SVL_COLD static void add_value(program_draft *draft, const svl_type *from, const svl_type *to,
                               uint32_t offset)
{
    if (svl_is_any_bits(to->kind)) {
        add_copy(draft, offset, to->size);
        return;
    }
    if (svl_has_members(to->kind) && to->flags & SVL_FLAG_FLAT && !has_shape_number(from) &&
        !draft->programs->is_exact) {
        add_members(draft, from, to, offset);
        return;
    }
    const svl_operation operation = to->kind == SVL_TYPE_LOGIC    ? SVL_OP_LOGIC
                                    : to->kind == SVL_TYPE_ENUM   ? SVL_OP_ENUM
                                    : to->kind == SVL_TYPE_OPTION ? SVL_OP_OPTION
                                    : svl_is_string(to->kind)     ? SVL_OP_STRING
                                    : svl_is_list(to->kind)       ? SVL_OP_LIST
                                                                  : SVL_OP_NESTED;
    svl_instruction *const added = add_instruction(draft, operation, offset, svl_program_opens(to));
    added->from = from;
    added->to = to;
    if (to->kind == SVL_TYPE_ENUM)
        match_enum(draft, added);
    else if (svl_is_container(to->kind))
        match_container(added);
}

/* Adds the fields of a class's shape or a struct, or the parts of a tuple or a map's entry. */
SVL_COLD static void add_members(program_draft *draft, const svl_type *from, const svl_type *to,
                                 uint32_t offset)
{
    const svl_plan *const plan = svl_is_named(to->kind) ? draft_plan(draft, from, to) : NULL;
    if (draft->count == 0)
        reserve_instructions(draft, (size_t)from->count + 1);
    for (uint32_t i = 0; i < from->count && !draft->failed; i++) {
        const svl_field *const target = plan ? plan->targets[i] : &to->fields[i];
        draft->holder = target ? to : from;
        draft->index = target ? (uint32_t)(target - to->fields) : i;
        if (target)
            add_value(draft, from->fields[i].type, target->type, offset + target->offset);
        else
            add_instruction(draft, SVL_OP_KEEP, 0, i)->from = from;
    }
    if (plan)
        add_defaults(draft, plan, offset);
    if (to->count == 0 && to->kind != SVL_TYPE_CLASS)
        add_constant(draft, offset, to->size);
}

static void add_variant(program_draft *draft, const svl_plan *plan, const svl_type *shape)
{
    const svl_type *const to = plan->to;
    if (shape->count == 0) {
        add_defaults(draft, plan, 0);
        return;
    }
    const svl_field *const variant = plan->targets[0];
    void *const tag = add_constant(draft, 0, to->item_size);
    draft->holder = variant ? to : shape;
    draft->index = variant ? (uint32_t)(variant - to->fields) : 0;
    if (tag)
        svl_tag_store(to, tag, variant ? draft->index : to->count);
    if (!variant) {
        add_instruction(draft, SVL_OP_KEEP, 0, 0)->from = shape;
    } else if (variant->flags & SVL_FIELD_BOXED) {
        svl_instruction *const added =
            add_instruction(draft, SVL_OP_BOXED, 0, svl_program_opens(variant->type));
        added->from = shape;
        added->to = to;
        added->data = variant;
    } else {
        add_value(draft, shape->fields->type, variant->type, variant->offset);
    }
}

static program_draft start_draft(svl_programs *programs)
{
    program_draft draft;
    draft.programs = programs;
    draft.instructions = NULL;
    draft.count = 0;
    draft.capacity = 0;
    draft.failed = false;
    draft.index = 0;
    draft.holder = NULL;
    return draft;
}

static svl_instruction *finish_draft(program_draft *draft)
{
    add_instruction(draft, SVL_OP_END, 0, 0);
    return draft->failed ? NULL : draft->instructions;
}

/* A named type can hold itself, so its program is kept in its plan, and compiled only once. */
SVL_COLD svl_instruction *svl_program_for_shape(svl_programs *programs, const svl_type *shape,
                                                const svl_type *to)
{
    program_draft draft = start_draft(programs);
    svl_plan *const plan =
        svl_is_named(to->kind) ? (svl_plan *)draft_plan(&draft, shape, to) : NULL;
    if (plan && svl_program_of_plan(programs, plan))
        return plan->program;
    if (plan && to->kind == SVL_TYPE_UNION)
        add_variant(&draft, plan, shape);
    else
        add_members(&draft, shape, to, 0);
    svl_instruction *const program = finish_draft(&draft);
    if (plan) {
        plan->program = program;
        plan->program_user = programs->plans->conversions;
    }
    return program;
}

SVL_COLD static svl_instruction *program_for_value(svl_programs *programs, const svl_type *from,
                                                   const svl_type *to)
{
    program_draft draft = start_draft(programs);
    if (has_shape_number(from)) {
        svl_instruction *const added = add_instruction(
            &draft, to->kind == SVL_TYPE_CLASS ? SVL_OP_CLASS : SVL_OP_SHAPE, 0, SVL_MAX_SHAPES);
        added->from = from;
        added->to = to;
        added->offset = to->unknown_offset;
        return draft.failed ? NULL : added;
    }
    if (svl_has_members(to->kind))
        return svl_program_for_shape(programs, from, to);
    add_value(&draft, from, to, 0);
    return finish_draft(&draft);
}

SVL_COLD svl_instruction *svl_program_inside(svl_programs *programs, const svl_instruction *outer)
{
    const svl_type *const from = outer->from;
    const svl_type *const to = outer->to;
    if (outer->operation == SVL_OP_NESTED)
        return program_for_value(programs, from, to);
    if (to->kind == SVL_TYPE_MAP)
        return svl_program_for_shape(programs, from, to);
    const svl_field *const item =
        outer->operation == SVL_OP_BOXED ? (const svl_field *)outer->data : to->fields;
    return program_for_value(programs, from->fields->type, item->type);
}
