/* A backend and a driver of the game's own, and direct calls of the built-in backends. */
#include <savelore/files.h>
#include <savelore/sqlite.h>
#include <savelore/store.h>
#include <string.h>

#include "save.h"
#include "show.h"

enum {
    MOST_SAVES = 64,
    MOST_ROOTS = 8
};

/* The game's own storage: a table of saves in memory. It grants every lease. */
struct shelf {
    svl_arena arena;
    size_t count;
    struct entry {
        svl_address address;
        svl_head head;
        svl_blob blobs[MOST_ROOTS];
        size_t count;
    } entries[MOST_SAVES];
    bool leased, closed;
};

static struct shelf storage;

static const char *keep(const void *data, size_t size, svl_arena *arena)
{
    svl_string kept;
    MUST(svl_string_set_bytes(&kept, data, size, arena));
    return kept.data;
}

static const char *keep_text(const char *text, svl_arena *arena)
{
    return keep(text, strlen(text), arena);
}

static svl_blob keep_blob(svl_blob blob, svl_arena *arena)
{
    const svl_blob kept = {keep_text(blob.root, arena), keep(blob.data, blob.size, arena),
                           blob.size};
    return kept;
}

static struct entry *find(struct shelf *shelf, const svl_address *address)
{
    for (size_t i = 0; i < shelf->count; i++) {
        const svl_address *const other = &shelf->entries[i].address;
        if (strcmp(other->space, address->space) == 0 &&
            strcmp(other->owner, address->owner) == 0 && strcmp(other->copy, address->copy) == 0)
            return &shelf->entries[i];
    }
    return NULL;
}

static svl_status shelf_read(void *self, const svl_address *address, const char *root,
                             svl_saved *saved, svl_arena *arena, svl_error *why)
{
    const struct entry *const entry = find(self, address);
    if (!entry)
        return svl_error_set(why, SVL_NOT_FOUND, "there is no such save");
    svl_blob *const blobs = svl_arena_allocate(arena, sizeof entry->blobs);
    if (!blobs)
        return svl_error_set(why, SVL_NO_MEMORY, "out of memory");
    svl_saved found = {
        {entry->head.id, entry->head.saved_at, keep_text(entry->head.group, arena)}, blobs, 0};
    for (size_t i = 0; i < entry->count; i++)
        if (!root || strcmp(root, entry->blobs[i].root) == 0)
            blobs[found.count++] = keep_blob(entry->blobs[i], arena);
    *saved = found;
    return SVL_OK;
}

static void put_root(struct entry *entry, svl_blob blob, svl_arena *arena)
{
    for (size_t i = 0; i < entry->count; i++)
        if (strcmp(entry->blobs[i].root, blob.root) == 0)
            entry->blobs[i] = entry->blobs[--entry->count];
    MUST(entry->count < MOST_ROOTS ? SVL_OK : SVL_TOO_LARGE);
    if (blob.data)
        entry->blobs[entry->count++] = keep_blob(blob, arena);
}

static svl_status shelf_write(void *self, const svl_address *address, const svl_commit *commit,
                              svl_error *why)
{
    struct shelf *const shelf = self;
    svl_arena *const arena = &shelf->arena;
    struct entry *entry = find(shelf, address);
    const svl_id none = {{0}};
    const svl_id *const stored = entry ? &entry->head.id : &none;
    if (commit->expected && memcmp(commit->expected->bytes, stored->bytes, sizeof none.bytes) != 0)
        return svl_error_set(why, SVL_CONFLICT, "the save has changed");
    if (!entry) {
        if (shelf->count == MOST_SAVES)
            return svl_error_set(why, SVL_IO, "the shelf is full");
        entry = &shelf->entries[shelf->count++];
        entry->address.space = keep_text(address->space, arena);
        entry->address.owner = keep_text(address->owner, arena);
        entry->address.copy = keep_text(address->copy, arena);
        entry->count = 0;
    }
    if (commit->whole)
        entry->count = 0;
    entry->head = commit->saved.head;
    entry->head.group = keep_text(entry->head.group, arena);
    for (size_t i = 0; i < commit->saved.count; i++)
        put_root(entry, commit->saved.blobs[i], arena);
    return SVL_OK;
}

static svl_status shelf_erase(void *self, const svl_address *address, const svl_id *holder,
                              svl_error *why)
{
    struct shelf *const shelf = self;
    struct entry *const entry = find(shelf, address);
    (void)holder, (void)why;
    if (entry)
        *entry = shelf->entries[--shelf->count];
    return SVL_OK;
}

static svl_status shelf_list(void *self, const char *space, const char *owner, svl_visitor *visit,
                             void *user, svl_error *why)
{
    const struct shelf *const shelf = self;
    svl_status status = SVL_OK;
    (void)why;
    for (size_t i = 0; i < shelf->count && status == SVL_OK; i++) {
        const svl_address *const address = &shelf->entries[i].address;
        if ((!space || strcmp(space, address->space) == 0) &&
            (owner ? strcmp(owner, address->owner) == 0 : !*address->copy))
            status = visit(user, address, &shelf->entries[i].head);
    }
    return status;
}

static svl_status shelf_lease(void *self, const svl_address *address, const svl_id *holder,
                              double seconds, svl_error *why)
{
    (void)holder, (void)seconds, (void)why;
    if (strcmp(address->owner, "Ada") == 0)
        ((struct shelf *)self)->leased = true;
    return SVL_OK;
}

static svl_status shelf_release(void *self, const svl_address *address, const svl_id *holder,
                                svl_error *why)
{
    (void)holder, (void)why;
    if (strcmp(address->owner, "Ada") == 0)
        ((struct shelf *)self)->leased = false;
    return SVL_OK;
}

static void shelf_close(void *self)
{
    ((struct shelf *)self)->closed = true;
}

static svl_status shelf_open(svl_backend *backend, const char *location,
                             const svl_allocator *allocator, svl_error *why)
{
    const svl_backend whole = {&storage,   shelf_read,  shelf_write,   shelf_erase,
                               shelf_list, shelf_lease, shelf_release, shelf_close};
    (void)allocator, (void)why;
    SHOW_TEXT(location);
    *backend = whole;
    return SVL_OK;
}

static void play(const svl_store_options *options)
{
    svl_arena arena = {0};
    svl_store *store;
    svl_owner *hero;
    svl_slots slots;
    MUST(svl_store_open(&store, &save_schema, options, &error));
    MUST(svl_join(store, "Ada", &hero, &error));
    SHOW(storage.leased);
    SHOW(save_Heroes_edit(hero)->Gold++);
    SHOW(++*save_Steps_edit(hero));
    MUST(svl_save(hero, &error));
    MUST(svl_save_as(hero, "quick", &error));
    MUST(save_Steps_clear(hero));
    MUST(svl_leave(hero, &error));
    SHOW(storage.leased);
    MUST(svl_slot_delete(store, "quick", NULL, &error));
    MUST(svl_slot_list(store, NULL, &slots, &arena, &error));
    for (size_t i = 0; i < slots.count; i++)
        SHOW_TEXT(slots.items[i].name);
    MUST(svl_store_close(store, &error));
    SHOW(storage.closed);
    svl_arena_free(&arena);
}

static void use_own_backend(void)
{
    const svl_backend least = {.self = &storage,
                               .read = shelf_read,
                               .write = shelf_write,
                               .erase = shelf_erase,
                               .list = shelf_list};
    const svl_driver driver = {{"shelf", "rack"}, shelf_open};
    const svl_store_options by_backend = {.backend = &least};
    const svl_store_options by_driver = {.location = "rack:top", .drivers = {&driver}};
    play(&by_backend);
    play(&by_driver);
    svl_arena_free(&storage.arena);
}

static svl_status show_save(void *user, const svl_address *address, const svl_head *head)
{
    printf("%s: \"%s\" \"%s\" \"%s\", id %d, at %d, in %s\n", (const char *)user, address->space,
           address->owner, address->copy, head->id.bytes[0], (int)head->saved_at, head->group);
    return SVL_OK;
}

/* As a game's own tool would, with no store. */
static void call_directly(svl_backend backend)
{
    const svl_address address = {"Debug", "Ada", ""};
    const svl_id none = {{0}}, holder = {{9}};
    const svl_blob blobs[] = {{"A", "one", 3}, {"B", "three", 5}};
    svl_commit commit = {&none, &none, true, {{{{1}}, 1000, "Crypt"}, blobs, 2}};
    char label[] = "listed";
    svl_arena arena = {0};
    svl_saved saved;
    SHOW(backend.read(backend.self, &address, NULL, &saved, &arena, &error));
    MUST(backend.lease(backend.self, &address, &holder, 1000, &error));
    SHOW(backend.write(backend.self, &address, &commit, &error));
    commit.holder = &holder;
    MUST(backend.write(backend.self, &address, &commit, &error));
    SHOW(backend.write(backend.self, &address, &commit, &error));
    MUST(backend.release(backend.self, &address, &holder, &error));
    MUST(backend.read(backend.self, &address, "B", &saved, &arena, &error));
    SHOW(saved.count);
    printf("%.*s\n", (int)saved.blobs[0].size, (const char *)saved.blobs[0].data);
    MUST(backend.list(backend.self, "Debug", NULL, show_save, label, &error));
    MUST(backend.erase(backend.self, &address, &none, &error));
    SHOW(backend.read(backend.self, &address, NULL, &saved, &arena, &error));
    backend.close(backend.self);
    svl_arena_free(&arena);
}

int main(void)
{
    const svl_driver *const sqlite = svl_sqlite_driver();
    svl_arena arena = {0};
    svl_backend backend;
    const char *folder;
    use_own_backend();
    MUST(svl_files_open(&backend, "saves", NULL, &error));
    call_directly(backend);
    SHOW_TEXT(sqlite->schemes[0]);
    MUST(sqlite->open(&backend, "sqlite:saves.db", NULL, &error));
    call_directly(backend);

    /* Whoever runs this sets XDG_DATA_HOME to /data. */
    MUST(svl_files_user_folder("Studio/Dungeon", &folder, &arena, &error));
    SHOW_TEXT(folder);
    svl_arena_free(&arena);
    return 0;
}
