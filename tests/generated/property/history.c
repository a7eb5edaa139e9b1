/* Invents a schema and a chain of compatible changes to it. */
#include "history.h"

#include <stdlib.h>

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

/* Types 0 and 1 are enums. */
static const struct shape *invent_key(struct history *history, int below, int release)
{
    static const enum form forms[] = {FORM_INT, FORM_FLOAT, FORM_STRING, FORM_STRING, FORM_TUPLE};
    struct shape *const key = new_shape(history, forms[roll(history, 5)]);
    if (key->form == FORM_TUPLE) {
        key->parts[key->part_count++] = new_shape(history, FORM_INT);
        key->parts[key->part_count++] = invent_leaf(history, below < 2 ? below : 2, release);
    }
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
        shape->most_items = 12;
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

static void invent_field(struct history *history, int owner, int held)
{
    struct named *const type = &history->types[owner];
    struct member *const field = &type->members[type->count++];
    const bool is_class = type->kind == CLASS;
    const int later = is_class ? maybe_later(history, type->born, 2) : NEVER;
    field->born = later < NEVER ? later : type->born;
    if (held >= 0 && field->born < history->types[held].born)
        field->born = history->types[held].born;
    field->has_default = field->born > type->born || roll(history, 5) > 0;
    field->key = dice_mix(~history->seed, history->rolls++);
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

void invent_history(struct history *history, uint64_t seed)
{
    *history = (struct history){.seed = seed};
    for (int i = 0; i < TYPES; i++) {
        struct named *const type = &history->types[i];
        const int kind = roll(history, 7);
        const bool is_root = i == TYPES - 1;
        type->kind = i < 2 ? CLOSED_ENUM + i : is_root || kind > OPEN_ENUM ? CLASS : kind;
        type->born = !is_root && roll(history, 3) == 0 ? roll(history, RELEASES) : 0;
        type->renamed = maybe_later(history, type->born, 6);
    }
    for (int i = 0; i < TYPES; i++) {
        if (history->types[i].kind >= CLOSED_ENUM)
            invent_values(history, &history->types[i]);
        for (int count = roll(history, 6); history->types[i].kind < CLOSED_ENUM && count > 0;
             count--)
            invent_field(history, i, -1);
    }
    for (int i = 0; i < TYPES - 1; i++)
        invent_field(history, TYPES - 1, i);
}
