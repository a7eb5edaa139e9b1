/* Invents a schema and a chain of compatible changes to it. */
#include "history.h"

#include <stdlib.h>

const char *form_name(enum form form)
{
    static const char *const names[] = {"int",    "float",  "int8",   "int16",   "int32", "uint8",
                                        "uint16", "uint32", "uint64", "float32", "int",   "float",
                                        "logic",  "char",   "char32", "string",  "bytes", "tuple0",
                                        "",       "option", "array",  "map",     "tuple"};
    return names[form];
}

size_t integer_width(enum form form)
{
    static const size_t widths[FORM_TUPLE + 1] = {
        [FORM_INT8] = 1,   [FORM_INT16] = 2,  [FORM_INT32] = 4, [FORM_UINT8] = 1,
        [FORM_UINT16] = 2, [FORM_UINT32] = 4, [FORM_UINT64] = 8};
    return widths[form];
}

const char *type_name(const struct history *history, int type, int release)
{
    static char name[16];
    snprintf(name, sizeof name, "%s%d", release >= history->types[type].renamed ? "new" : "t",
             type);
    return name;
}

const char *member_name(const struct named *type, size_t index, int release)
{
    static char name[32];
    snprintf(name, sizeof name, "%s%zu", release >= type->members[index].renamed ? "New" : "M",
             index);
    return name;
}

bool member_is_in(const struct member *member, int release)
{
    return member->born <= release && release < member->retired;
}

size_t members_in(const struct named *type, int release)
{
    size_t count = 0;
    for (size_t i = 0; i < type->count; i++)
        count += member_is_in(&type->members[i], release);
    return count;
}

uint64_t default_key(const struct member *member, int release)
{
    return dice_mix(member->key, release >= member->redefaulted);
}

int default_writer(const struct member *member, int release)
{
    return release >= member->redefaulted ? member->redefaulted : member->born;
}

static int roll(struct history *history, int sides)
{
    return (int)(dice_mix(history->seed, history->rolls++) % (uint64_t)sides);
}

/* One time in `odds`, a release after `release`; else NEVER. */
static int maybe_later(struct history *history, int release, int odds)
{
    return roll(history, odds) == 0 ? release + 1 + roll(history, RELEASES - release) : NEVER;
}

static struct shape *new_shape(struct history *history, enum form form)
{
    if (history->shape_count == sizeof history->shapes / sizeof *history->shapes)
        abort();
    struct shape *const shape = &history->shapes[history->shape_count++];
    shape->form = form;
    shape->most_items = form == FORM_OPTION ? 1 : 2;
    return shape;
}

static struct shape *named_shape(struct history *history, int type)
{
    struct shape *const shape = new_shape(history, FORM_NAMED);
    shape->named = type;
    return shape;
}

/* A scalar, or a type numbered below `below` that the release has. */
static const struct shape *invent_leaf(struct history *history, int below, int release)
{
    const int type = roll(history, 2 * below + 1);
    if (type < below && history->types[type].born <= release)
        return named_shape(history, type);
    return new_shape(history, (enum form)roll(history, FORM_NAMED));
}

/* A type above `owner` has no members yet, so it may come to hold anything. */
static bool may_hold_class(const struct history *history, const struct shape *shape, int owner)
{
    for (size_t i = 0; i < shape->part_count; i++)
        if (may_hold_class(history, shape->parts[i], owner))
            return true;
    return shape->form == FORM_NAMED &&
           (shape->named > owner || history->types[shape->named].may_hold_class);
}

/* A type whose values differ if their keys do. Any type but a class can follow in a tuple. */
static const struct shape *invent_key(struct history *history, int below, int release)
{
    const int choice = roll(history, 8);
    if (choice < 2)
        return new_shape(history, (enum form)roll(history, FORM_DIGIT));
    if (choice < 4)
        return new_shape(history, choice == 2 ? FORM_STRING : FORM_BYTES);
    if (choice == 4 && below > KEY_UNION)
        return named_shape(history, KEY_UNION);
    struct shape *const key = new_shape(history, FORM_TUPLE);
    key->parts[0] = new_shape(history, (enum form)roll(history, FORM_DIGIT));
    do
        key->parts[1] = invent_leaf(history, below, release);
    while (may_hold_class(history, key->parts[1], below));
    key->part_count = 2;
    return key;
}

static struct shape *wrap_shape(struct history *history, const struct shape *item, int below,
                                int release)
{
    /* An array of char would be a string. */
    const enum form form = (enum form)(FORM_OPTION + roll(history, 3));
    struct shape *const shape =
        new_shape(history, form == FORM_ARRAY && item->form == FORM_CHAR ? FORM_MAP : form);
    if (shape->form == FORM_MAP)
        shape->parts[shape->part_count++] = invent_key(history, below, release);
    shape->parts[shape->part_count++] = item;
    if (shape->form != FORM_OPTION && item->form < FORM_NAMED)
        shape->most_items = MOST_ITEMS;
    return shape;
}

static const struct shape *invent_shape(struct history *history, int below, int release, int depth)
{
    const int choice = roll(history, 8 + 8 * depth);
    if (choice > 3)
        return invent_leaf(history, below, release);
    if (choice > 0)
        return wrap_shape(history, invent_shape(history, below, release, depth + 1), below,
                          release);
    struct shape *const tuple = new_shape(history, FORM_TUPLE);
    const int size = roll(history, 4);
    while (size > 0 && tuple->part_count < (size == 3 ? 3 : 2))
        tuple->parts[tuple->part_count++] = invent_shape(history, below, release, depth + 1);
    return tuple;
}

/* Adds a member that the type has from its first release to its last. */
static struct member *add_member(struct history *history, int owner, const struct shape *shape)
{
    struct named *const type = &history->types[owner];
    type->members[type->count] = (struct member){.shape = shape,
                                                 .key = dice_mix(~history->seed, history->rolls++),
                                                 .born = type->born,
                                                 .renamed = NEVER,
                                                 .retired = NEVER,
                                                 .redefaulted = NEVER};
    return &type->members[type->count++];
}

static void invent_field(struct history *history, int owner, int held)
{
    const struct named *const type = &history->types[owner];
    struct member *const field = add_member(history, owner, NULL);
    const bool is_class = type->kind == CLASS;
    const int later = is_class ? maybe_later(history, type->born, 2) : NEVER;
    field->born = later < NEVER ? later : type->born;
    if (held >= 0 && field->born < history->types[held].born)
        field->born = history->types[held].born;
    field->has_default = field->born > type->born || roll(history, 5) > 0;
    field->retired = is_class && field->has_default ? maybe_later(history, field->born, 8) : NEVER;
    field->renamed = field->retired == NEVER ? maybe_later(history, field->born, 6) : NEVER;
    field->redefaulted = is_class ? maybe_later(history, field->born, 4) : NEVER;

    const int target = held >= 0 ? held : owner + roll(history, 12 * (TYPES - owner));
    if (target < TYPES && history->types[target].born <= field->born &&
        (held >= 0 || history->types[target].kind == CLASS)) {
        struct shape *const shape =
            wrap_shape(history, named_shape(history, target), owner, field->born);
        shape->leads_back = held < 0;
        field->shape = shape;
    } else {
        field->shape = invent_shape(history, owner, field->born, 0);
    }
}

static void invent_values(struct history *history, struct named *type)
{
    const size_t count = 1 + (size_t)roll(history, 6);
    for (int born = type->born; type->count < count && born < RELEASES;
         born += type->kind == OPEN_ENUM && roll(history, 2)) {
        type->members[type->count++] = (struct member){
            .born = born, .renamed = maybe_later(history, born, 6), .retired = NEVER};
    }
}

/* A variant's payload may hold the union itself or any later type, in place or in a container. */
static const struct shape *invent_way_back(struct history *history, int owner, int release)
{
    const int target = roll(history, 2) ? owner : owner + roll(history, TYPES - owner);
    struct shape *shape =
        named_shape(history, history->types[target].born <= release ? target : owner);
    const int choice = roll(history, 4);
    if (choice == 0) {
        shape = wrap_shape(history, shape, owner, release);
    } else if (choice == 1) {
        struct shape *const pair = new_shape(history, FORM_TUPLE);
        pair->parts[pair->part_count++] = invent_leaf(history, owner, release);
        pair->parts[pair->part_count++] = shape;
        shape = pair;
    }
    shape->leads_back = true;
    return shape;
}

/* The first variant never leads back, so that every value can end. */
static void invent_variants(struct history *history, int owner)
{
    const struct named *const type = &history->types[owner];
    const size_t count = owner == KEY_UNION ? 6 : 1 + (size_t)roll(history, 6);
    for (int born = type->born; type->count < count && born < RELEASES;
         born += type->kind == OPEN_UNION && roll(history, 2)) {
        const int choice = roll(history, 6);
        const struct shape *shape;
        if (owner == KEY_UNION)
            shape = invent_key(history, owner, born);
        else if (choice < 2 && type->count > 0)
            shape = invent_way_back(history, owner, born);
        else
            shape =
                choice == 2 ? new_shape(history, FORM_VOID) : invent_shape(history, owner, born, 0);
        struct member *const variant = add_member(history, owner, shape);
        variant->born = born;
        variant->renamed = maybe_later(history, born, 6);
    }
}

/* Each row is a width, from 8 bytes down to 1. The fields fill a multiple of the widest. */
static void invent_plain_fields(struct history *history, int owner)
{
    static const enum form rows[][3] = {{FORM_INT, FORM_FLOAT, FORM_UINT64},
                                        {FORM_INT32, FORM_UINT32, FORM_FLOAT32},
                                        {FORM_INT16, FORM_UINT16, FORM_UINT16},
                                        {FORM_INT8, FORM_UINT8, FORM_CHAR}};
    const int first = roll(history, 3);
    const int last = first + 1 + roll(history, 3 - first);
    for (int row = first; row <= last; row++)
        for (int i = 0; i < (row == last ? 2 : 1); i++)
            add_member(history, owner, new_shape(history, rows[row][roll(history, 3)]))
                ->has_default = roll(history, 2);
}

/* Numbers and plain structs in any order, which mostly leaves padding. */
static void invent_number_fields(struct history *history, int owner)
{
    for (int count = 1 + roll(history, 5); count > 0; count--) {
        const enum form form = (enum form)roll(history, FORM_LOGIC + 1);
        add_member(history, owner,
                   form == FORM_LOGIC ? named_shape(history, PLAIN_STRUCT)
                                      : new_shape(history, form))
            ->has_default = roll(history, 2);
    }
}

static void invent_members(struct history *history, int owner)
{
    struct named *const type = &history->types[owner];
    if (is_enum(type))
        invent_values(history, type);
    else if (is_union(type))
        invent_variants(history, owner);
    else if (owner == PLAIN_STRUCT)
        invent_plain_fields(history, owner);
    else if (type->kind == STRUCT && roll(history, 2))
        invent_number_fields(history, owner);
    else
        for (int count = roll(history, 6); count > 0; count--)
            invent_field(history, owner, -1);
    type->may_hold_class = type->kind == CLASS;
    for (size_t i = 0; !is_enum(type) && i < type->count; i++)
        type->may_hold_class |= may_hold_class(history, type->members[i].shape, owner);
}

/* The root's class holds every other type. It also has a map from the union of keys to arrays of
 * the plain struct, so that no history lacks those two. */
static void complete_root(struct history *history)
{
    for (int i = 0; i < TYPES - 1; i++)
        invent_field(history, TYPES - 1, i);
    struct shape *const array = new_shape(history, FORM_ARRAY);
    array->parts[array->part_count++] = named_shape(history, PLAIN_STRUCT);
    struct shape *const map = new_shape(history, FORM_MAP);
    map->parts[map->part_count++] = named_shape(history, KEY_UNION);
    map->parts[map->part_count++] = array;
    map->most_items = MOST_ITEMS;
    add_member(history, TYPES - 1, map)->has_default = true;
}

void invent_history(struct history *history, uint64_t seed)
{
    static const int first_kinds[] = {CLOSED_ENUM, OPEN_ENUM, OPEN_UNION, STRUCT};
    static const int other_kinds[] = {CLASS,      CLASS,       CLASS,        CLASS,
                                      STRUCT,     STRUCT,      CLOSED_UNION, OPEN_UNION,
                                      OPEN_UNION, CLOSED_ENUM, OPEN_ENUM};
    *history = (struct history){.seed = seed};
    for (int i = 0; i < TYPES; i++) {
        struct named *const type = &history->types[i];
        const int kind = other_kinds[roll(history, sizeof other_kinds / sizeof *other_kinds)];
        const bool is_root = i == TYPES - 1;
        const bool has_job = is_root || i == KEY_UNION || i == PLAIN_STRUCT;
        type->kind = i <= PLAIN_STRUCT ? first_kinds[i] : is_root ? CLASS : kind;
        type->born = !has_job && roll(history, 3) == 0 ? roll(history, RELEASES) : 0;
        type->renamed = maybe_later(history, type->born, 6);
    }
    for (int i = 0; i < TYPES; i++)
        invent_members(history, i);
    complete_root(history);
}
