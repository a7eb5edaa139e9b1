/* A release mentions only what it changes, and has all else as its parent does. */
#include "project/lock_history.h"

#include <stdlib.h>

#include "model/keys.h"
#include "project/lock_replay.h"

struct mention {
    size_t release; /* its index */
    bool lacks_default;
    const struct mention *earlier;
};

static void add_mention(struct pool *pool, struct lock *lock, const char *key,
                        struct mention mention)
{
    struct mention *const added = NEW(pool, struct mention);
    *added = mention;
    added->earlier = table_get(&lock->mentions, key);
    table_set(pool, &lock->mentions, key, added);
}

/* Returns a map's key's value, or an empty one if that is not of this kind. A release that no line
 * replays has had no check of its form. */
static const struct document *part_of(const struct document *map, const char *key,
                                      enum document_kind kind)
{
    static const struct document empty = {.text = ""};
    const struct document *const part = document_get(map, key);
    return part && part->kind == kind ? part : &empty;
}

static void add_type(struct pool *pool, struct lock *lock, const char *type,
                     const struct document *changes, struct mention mention)
{
    static const char *const lists[] = {"values", "retired"};
    if (document_get(changes, "kind"))
        add_mention(pool, lock, type, mention);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const struct document *const list = part_of(changes, lists[i], DOCUMENT_LIST);
        for (size_t j = 0; j < list->count; j++)
            add_mention(pool, lock, member_key(pool, type, list->items[j]->text), mention);
    }
    const struct document *const variants = part_of(changes, "variants", DOCUMENT_MAP);
    for (size_t i = 0; i < variants->count; i += 2)
        add_mention(pool, lock, member_key(pool, type, variants->items[i]->text), mention);
    const struct document *const fields = part_of(changes, "fields", DOCUMENT_MAP);
    for (size_t i = 0; i < fields->count; i += 2) {
        mention.lacks_default = !lock_default_text(fields->items[i + 1]);
        add_mention(pool, lock, member_key(pool, type, fields->items[i]->text), mention);
    }
}

void lock_history_add(struct pool *pool, struct lock *lock, const struct release *release)
{
    const struct mention mention = {.release = release->index};
    const struct document *const types = part_of(release->entry, "types", DOCUMENT_MAP);
    const struct document *const roots = part_of(release->entry, "roots", DOCUMENT_MAP);
    for (size_t i = 0; i < types->count; i += 2)
        add_type(pool, lock, types->items[i]->text, types->items[i + 1], mention);
    for (size_t i = 0; i < roots->count; i += 2) {
        if (document_get(roots->items[i + 1], "type"))
            add_mention(pool, lock, root_key(pool, roots->items[i]->text), mention);
        if (document_get(roots->items[i + 1], "paged"))
            add_mention(pool, lock, paging_key(pool, roots->items[i]->text), mention);
    }
}

bool lock_mentions(const struct lock *lock, const char *key)
{
    return table_get(&lock->mentions, key) != NULL;
}

/* Returns the mention that holds in each release, or NULL where none does. The caller frees the
 * array, which is not from the pool since each finding needs one. */
static const struct mention **mentions_by_release(const struct lock *lock, const char *key)
{
    const struct mention **const mentions = calloc(lock->release_count + 1, sizeof *mentions);
    if (!mentions)
        exit_out_of_memory();
    for (const struct mention *mention = table_get(&lock->mentions, key); mention;
         mention = mention->earlier)
        mentions[mention->release] = mention;
    for (size_t i = 0; i < lock->release_count; i++)
        if (!mentions[i] && lock->releases[i]->parent)
            mentions[i] = mentions[lock->releases[i]->parent->index];
    return mentions;
}

struct history lock_history(struct pool *pool, const struct line *line, const char *key)
{
    const struct lock *const lock = line->lock;
    struct history history = {0};
    const struct mention **const own = mentions_by_release(lock, key);
    const struct mention **const owner = mentions_by_release(lock, key_of_type(pool, key));
    for (size_t i = lock->release_count; i-- > 0;) {
        const char *const name = lock->releases[i]->name;
        if (!line->binds[i])
            continue;
        if (own[i])
            history.first = name;
        if (own[i] && own[i] == own[line->last->index])
            history.changed = name;
        if (own[i] && own[i]->lacks_default)
            history.without_default = name;
        if (!own[i] && owner[i] && !history.without_member)
            history.without_member = name;
    }
    free(own);
    free(owner);
    return history;
}

void lock_mark_holders(const struct line *line, const char *key, bool *holds)
{
    const struct mention **const mentions = mentions_by_release(line->lock, key);
    for (size_t i = 0; i < line->lock->release_count; i++)
        holds[i] = holds[i] || (line->binds[i] && mentions[i]);
    free(mentions);
}
