/* Runs programs. As in generated code, each function takes a position in the payload and returns
 * the next, or NULL. */
#include "core/codec/interpret.h"

#include "core/base/cold.h"
#include "core/codec/decoder.h"
#include "core/codec/program.h"
#include "core/record/unknown.h"
#include "core/value/builder.h"

enum {
    /* Flat types and constants are shallow, so up to this depth their levels need no counting. */
    DEEPEST_QUICK = SVL_MAX_DEPTH - 2 * SVL_SHALLOW_DEPTH,
    FEWEST_IN_COLUMNS = 6
};

typedef struct interpreter {
    svl_decoder decoder; /* its depth is that of the running program's members */
    svl_programs programs;
    const svl_layout *layout;
    svl_error *error;
    size_t left; /* after a failure, the values that its program had not finished */
} interpreter;

static const uint8_t *run_program(interpreter *state, svl_instruction *program, const uint8_t *at,
                                  unsigned char *value, size_t count, size_t stride);

static svl_cursor cursor_from(const interpreter *state, const uint8_t *at)
{
    return svl_cursor_new(at, (size_t)(state->decoder.end - at), state->layout, NULL);
}

/* Does what memcpy does for one byte or more, with no call. */
static inline void copy_in_pieces(unsigned char *to, const uint8_t *from, size_t size)
{
    if (SVL_LIKELY(svl_is_short(size))) {
        svl_copy_short((char *)to, (const char *)from, size);
    } else if (size >= 16) {
        for (size_t i = 0; i + 16 < size; i += 16)
            memcpy(to + i, from + i, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

/* Reads a value whose number differs between the builds. */
static const uint8_t *read_enum(const svl_instruction *now, const uint8_t *at, void *member)
{
    uint32_t number = svl_get_u32(at);
    if (!svl_open_enum_holds(number, now->from->count) ||
        !svl_plan_convert_enum((const svl_plan *)now->data, now->from, &number))
        return NULL;
    svl_number_store(now->to, member, number);
    return at + 4;
}

/* Makes the instruction's inner program that of the shape whose number is at `at`. */
static bool choose_shape(interpreter *state, svl_instruction *now, const uint8_t *at)
{
    svl_cursor cursor = cursor_from(state, at);
    const svl_type *shape = NULL;
    if (!svl_cursor_enter(&cursor, now->from, &shape))
        return false;
    now->size = *at;
    /* A union's shape changes all the time, so its program is found here, with no call. */
    const svl_plan *const plan = shape->kind == SVL_TYPE_CLASS
                                     ? state->programs.plans->by_line[svl_line_of(shape)->index]
                                     : NULL;
    now->inner = plan && plan->to == now->to ? svl_program_of_plan(&state->programs, plan) : NULL;
    if (!now->inner)
        now->inner = svl_program_for_shape(&state->programs, shape, now->to);
    return now->inner != NULL;
}

/* Makes the instruction a quicker one if every value of its field is like the one that it has just
 * kept, apart from its size. A parsed struct may hold itself, so this cannot be asked sooner. */
SVL_COLD static void learn_from_kept(svl_instruction *now, const svl_unknown *kept)
{
    const svl_type *const type = svl_unknown_field(kept)->type;
    const bool has_numbers = type->kind == SVL_TYPE_STRUCT || type->kind == SVL_TYPE_TUPLE
                                 ? svl_holds_only_numbers(type)
                                 : svl_is_any_bits(type->kind);
    now->data = kept;
    if (has_numbers && kept->height <= SVL_SHALLOW_DEPTH) {
        now->operation = SVL_OP_KEEP_NUMBERS;
        now->size = kept->size;
    } else if (!svl_is_composite(type->kind) ||
               (type->kind == SVL_TYPE_ARRAY && svl_is_any_bits(type->fields->type->kind))) {
        now->operation = SVL_OP_KEEP_SIMPLE;
        now->from = type;
        now->size = type->kind == SVL_TYPE_ARRAY ? svl_width_of(type->fields->type) : 1;
    }
}

/* Both keep an unknown field, and move `*link` from where its address goes to where the next one's
 * does. */
static const uint8_t *keep_field(interpreter *state, svl_instruction *now, const uint8_t *at,
                                 void **link)
{
    const void *const start = *link;
    svl_cursor cursor = cursor_from(state, at);
    if (svl_unknown_keep(&cursor, now->from, now->size, link, state->decoder.depth,
                         state->decoder.arena) != SVL_OK)
        return NULL;
    if (!now->data)
        learn_from_kept(now, (const svl_unknown *)svl_pointer_load(start));
    return cursor.at;
}

/* Gives the size of a logic, an enum, a string or an array of numbers, or 0 if it is not sound. */
static inline uint64_t simple_size(const svl_decoder *decoder, const svl_instruction *now,
                                   const uint8_t *at)
{
    const svl_type *const type = now->from;
    if (type->kind == SVL_TYPE_LOGIC)
        return svl_get_has(decoder, at, 1) && *at <= 1;
    if (!svl_get_has(decoder, at, 4))
        return 0;
    if (type->kind == SVL_TYPE_ENUM)
        return svl_open_enum_holds(svl_get_u32(at), type->count) ? 4 : 0;
    return 4 + (uint64_t)svl_get_u32(at) * now->size;
}

static inline const uint8_t *keep_like_first(svl_decoder *decoder, const svl_instruction *now,
                                             const uint8_t *at, void **link)
{
    const uint64_t size =
        now->operation & SVL_OP_KEEP_NUMBERS ? now->size : simple_size(decoder, now, at);
    if (size == 0 || size > (uint64_t)(decoder->end - at))
        return NULL;
    svl_unknown *const kept =
        (svl_unknown *)svl_get_items(decoder, at, 1, 0, sizeof *kept + (size_t)size, 0);
    if (!kept)
        return NULL;
    *kept = *(const svl_unknown *)now->data;
    kept->next = NULL;
    kept->size = (uint32_t)size;
    copy_in_pieces((unsigned char *)(kept + 1), at, (size_t)size);
    svl_pointer_store(*link, kept);
    *link = &kept->next;
    return at + size;
}

/* What a union with no variant lacks is its whole self, which is a level up and has no name. */
static bool build_defaults(interpreter *state, const svl_instruction *now, unsigned char *value)
{
    svl_decoder *const decoder = &state->decoder;
    const svl_field *const *const fields = (const svl_field *const *)now->data;
    const bool is_whole = now->to->kind == SVL_TYPE_UNION;
    svl_builder builder = {decoder->arena, decoder->budget, state->error};
    for (uint32_t i = 0; i < now->size; i++) {
        if (svl_build_missing(&builder, now->to, fields[i], svl_member(value, fields[i]),
                              decoder->depth - is_whole) == SVL_OK)
            continue;
        if (!is_whole)
            svl_error_in_member(state->error, SVL_FAILED, now->to,
                                (uint32_t)(fields[i] - now->to->fields));
        return false;
    }
    decoder->budget = builder.budget;
    return true;
}

/* Makes room for what a member holds, and runs the instruction's inner program on that. */
static const uint8_t *run_inner(interpreter *state, svl_instruction *now, const uint8_t *at,
                                unsigned char *member)
{
    svl_decoder *const decoder = &state->decoder;
    const svl_type *const to = now->to;
    svl_array inside = {member, 1, 0};
    if (now->operation == SVL_OP_LIST) {
        if ((at = svl_get_list(decoder, at, &inside, to, 1)) == NULL)
            return NULL;
        svl_array_store(member, inside);
    } else if (now->operation != SVL_OP_NESTED) {
        if (now->operation == SVL_OP_OPTION && (at == decoder->end || *at > 1))
            return NULL;
        if (now->operation == SVL_OP_OPTION && *at++ == 0) {
            memset(member, 0, to->size);
            return at;
        }
        if (!svl_budget_spend(&decoder->budget, to->item_cost))
            return NULL;
        inside.items =
            (unsigned char *)(now->operation == SVL_OP_OPTION
                                  ? svl_option_fill(to, member, decoder->arena)
                                  : svl_variant_fill(to, member, (const svl_field *)now->data,
                                                     decoder->arena));
    }
    if (inside.count > 0) {
        if (!now->inner)
            now->inner = svl_program_inside(&state->programs, now);
        decoder->depth += now->size;
        if (!inside.items || !now->inner ||
            (decoder->depth > DEEPEST_QUICK && !state->programs.is_exact))
            return NULL;
        at = run_program(state, now->inner, at, inside.items, inside.count, to->item_size);
        decoder->depth -= now->size;
    }
    if (now->operation != SVL_OP_LIST)
        return at;
    if (!at) {
        svl_error_in_item(state->error, SVL_FAILED, inside.count - state->left);
        return NULL;
    }
    svl_builder builder = {decoder->arena, 0, state->error};
    return to->kind != SVL_TYPE_MAP || svl_build_index(&builder, to, member) == SVL_OK ? at : NULL;
}

/* Adds the member of the instruction that failed to the error's path. */
SVL_COLD static const uint8_t *stop_at(interpreter *state, const svl_instruction *now, size_t left)
{
    state->left = left;
    if (now->holder)
        svl_error_in_member(state->error, SVL_FAILED, now->holder, now->index);
    return NULL;
}

static inline const uint8_t *read_small_option(const svl_decoder *decoder,
                                               const svl_instruction *now, const uint8_t *at,
                                               unsigned char *member)
{
    const size_t flag = svl_get_has(decoder, at, 1) ? *at : 2;
    if (flag > 1 || !svl_get_has(decoder, at, 1 + flag * now->size))
        return NULL;
    *(bool *)member = flag != 0;
    copy_in_pieces(member + now->to->fields->offset, svl_bytes_or_zeros(flag != 0, at + 1),
                   now->size);
    return at + 1 + flag * now->size;
}

/* Runs any instruction but a copy, an end or a shape's. */
static inline const uint8_t *run_instruction(interpreter *state, svl_instruction *now,
                                             const uint8_t *at, unsigned char *member, void **link)
{
    svl_decoder *const decoder = &state->decoder;
    const svl_operation operation = now->operation;
    if (operation & SVL_OP_STRING)
        return svl_get_string_inline(decoder, at, (svl_string *)(void *)member);
    if (operation & SVL_OP_CONSTANT) {
        copy_in_pieces(member, (const uint8_t *)now->data, now->size);
        return at;
    }
    if (operation & (SVL_OP_KEEP_NUMBERS | SVL_OP_KEEP_SIMPLE))
        return keep_like_first(decoder, now, at, link);
    if (operation & SVL_OP_LOGIC) {
        if (!svl_get_has(decoder, at, 1) || *at > 1)
            return NULL;
        *(bool *)member = *at != 0;
        return at + 1;
    }
    if (operation & SVL_OP_ENUM) {
        if (!svl_get_has(decoder, at, 4))
            return NULL;
        if (!SVL_LIKELY(svl_get_u32(at) < now->size))
            return read_enum(now, at, member);
        svl_copy_numbers(member, at, 1, 4);
        return at + 4;
    }
    if (operation & SVL_OP_SMALL_OPTION)
        return read_small_option(decoder, now, at, member);
    if (operation & SVL_OP_PLAIN_ARRAY)
        return svl_get_plain_inline(decoder, at, member, now->to);
    if (operation & SVL_OP_DEFAULTS)
        return build_defaults(state, now, member) ? at : NULL;
    if (operation & SVL_OP_KEEP) {
        void *end = *link; /* a copy, so that `*link` can stay in a register */
        at = keep_field(state, now, at, &end);
        *link = end;
        return at;
    }
    return run_inner(state, now, at, member);
}

/* Gives the payload size of a value whose program only copies, as for a struct with padding; or 0.
 */
static size_t copied_size(const svl_instruction *now)
{
    size_t size = 0;
    for (; now->operation & SVL_OP_COPY; now++)
        size += now->size;
    return now->operation & SVL_OP_END && !SVL_BIG_ENDIAN ? size : 0;
}

/* Runs such a program an instruction at a time, each on all the values. */
static void copy_columns(const svl_instruction *now, const uint8_t *at, size_t stored_stride,
                         unsigned char *values, size_t count, size_t stride)
{
    for (; now->operation & SVL_OP_COPY; at += now++->size) {
        const size_t size = now->size;
        unsigned char *const to = values + now->offset;
        for (size_t i = 0; i < count; i++)
            copy_in_pieces(to + i * stride, at + i * stored_stride, size);
    }
}

/* Fills `count` values, at least one, that lie `stride` apart. */
static const uint8_t *run_program(interpreter *state, svl_instruction *program, const uint8_t *at,
                                  unsigned char *value, size_t count, size_t stride)
{
    const svl_decoder *const decoder = &state->decoder;
    const size_t copied = count >= FEWEST_IN_COLUMNS ? copied_size(program) : 0;
    if (copied > 0 && (uint64_t)count * copied <= (uint64_t)(decoder->end - at)) {
        copy_columns(program, at, copied, value, count, stride);
        return at + count * copied;
    }
    for (; count > 0; count--, value += stride) {
        svl_instruction *now = program;
        void *link = value + program->offset;
        svl_prefetch(value, stride);
        if (program->operation & (SVL_OP_CLASS | SVL_OP_SHAPE)) {
            if (at == decoder->end || (*at != program->size && !choose_shape(state, program, at)))
                return stop_at(state, now, count);
            if (program->operation & SVL_OP_CLASS)
                svl_pointer_store(link, NULL);
            now = program->inner;
            at++;
        }
        for (;;) {
            if (now->operation & SVL_OP_COPY) {
                const size_t size = now->size;
                if (!svl_get_has(decoder, at, size))
                    return stop_at(state, now, count);
                if (SVL_BIG_ENDIAN)
                    svl_copy_numbers(value + now->offset, at, 1, size);
                else
                    copy_in_pieces(value + now->offset, at, size);
                at += size;
                now++;
            }
            if (now->operation & SVL_OP_END)
                break;
            if (now->operation & SVL_OP_COPY)
                continue;
            if ((at = run_instruction(state, now, at, value + now->offset, &link)) == NULL)
                return stop_at(state, now, count);
            now++;
        }
    }
    return at;
}

/* Most schemas' programs fit on the stack. The rest of a quick run's are freed at its end. An exact
 * run puts them in the value's arena, so that it also works in one of fixed size. */
SVL_COLD static bool interpret(const svl_conversion *conversion, void *value, bool is_exact,
                               svl_error *error)
{
    uint64_t memory[768];
    svl_plans *const plans = conversion->plans;
    const svl_cursor *const cursor = &conversion->cursor;
    const svl_type *const to = conversion->to->type;
    const uint64_t budget = is_exact ? UINT64_MAX : svl_base_budget(conversion->payload_size);
    interpreter state = {{cursor->end, plans->arena, budget, 0},
                         {plans, svl_arena_fixed(memory, sizeof memory), is_exact},
                         cursor->layout,
                         error,
                         0};
    svl_instruction root = {.operation = SVL_OP_NESTED,
                            .size = svl_program_opens(to),
                            .from = conversion->from,
                            .to = to};
    state.programs.scratch.allocator =
        is_exact ? svl_arena_allocator(plans->arena) : plans->arena->allocator;
    plans->conversions++;
    const uint8_t *const end = run_inner(&state, &root, cursor->at, (unsigned char *)value);
    svl_arena_free(&state.programs.scratch);
    return end == cursor->end;
}

bool svl_interpret_quickly(const svl_conversion *conversion, void *value)
{
    return interpret(conversion, value, false, NULL);
}

svl_status svl_interpret_exactly(const svl_conversion *conversion, void *value, svl_error *error)
{
    /* This is the one failure that sets no error of its own. */
    svl_error_no_memory(error);
    return interpret(conversion, value, true, error) ? SVL_OK : error->status;
}
