/* The memory backend, which is the simplest model for a new one. A commit builds a whole new save
 * beside the old one, and then swaps them. */
#include <savelore/memory.h>

#include <stdio.h>

#include "core/base/error.h"
#include "os/thread.h"
#include "store/base/built_in.h"
#include "store/base/names.h"
#include "store/base/objects.h"
#include "store/base/saved.h"

typedef struct memory_save {
    svl_arena arena;
    struct memory_save *next;
    svl_name_text copy;
    svl_saved saved;
    bool damaged;
} memory_save;

typedef struct memory_owner {
    svl_link link;
    const char *space;
    const char *name;
    memory_save *saves;
    svl_id holder;
    double lease_end;
} memory_owner;

typedef struct memory_backend {
    svl_arena arena;
    svl_backend table; /* see store/base/built_in.h */
    svl_monitor *monitor;
    svl_table owners;
    double now;
    svl_memory_fault fault;
} memory_backend;

/* ---- Faults. Every call runs between memory_enter and memory_exit. ---- */

typedef struct memory_call {
    memory_backend *memory;
    svl_status fault; /* the failure to report, or SVL_OK */
    bool proceeds;    /* the call takes effect, even if it then reports a fault */
} memory_call;

static memory_call memory_enter(void *self, unsigned which)
{
    memory_call call = {(memory_backend *)self, SVL_OK, true};
    svl_memory_fault *const fault = &call.memory->fault;
    svl_monitor_lock(call.memory->monitor);
    if (!(fault->calls & which))
        return call;
    if (fault->skip > 0) {
        fault->skip--;
    } else if (fault->block) {
        while (SVL_HAS_THREADS && fault->block && (fault->calls & which))
            svl_monitor_wait(call.memory->monitor);
    } else {
        call.fault = fault->status != SVL_OK ? fault->status : SVL_IO;
        call.proceeds = fault->lose_reply;
        if (fault->count > 0 && --fault->count == 0)
            fault->calls = 0;
    }
    return call;
}

static svl_status memory_exit(const memory_call *call, svl_status status, svl_error *error)
{
    svl_monitor_unlock(call->memory->monitor);
    if (call->fault == SVL_OK)
        return status;
    return svl_error_set(error, call->fault, "injected fault: %s", svl_status_text(call->fault));
}

/* ---- Finding things ---- */

typedef char memory_key[2 * sizeof(svl_name_text)];

static void memory_spell_key(memory_key key, const char *space, const char *owner)
{
    /* No UTF-8 text holds the byte FF, so two addresses never share a key. */
    snprintf(key, sizeof(memory_key), "%s\xFF%s", space, owner);
}

static memory_owner *memory_find(const memory_backend *memory, const svl_address *address)
{
    memory_key key;
    memory_spell_key(key, address->space, address->owner);
    return (memory_owner *)svl_table_find(&memory->owners, key);
}

/* Returns NULL for lack of memory. */
static memory_owner *memory_find_or_add(memory_backend *memory, const svl_address *address)
{
    memory_owner *owner = memory_find(memory, address);
    if (owner)
        return owner;
    owner = (memory_owner *)svl_object_create(&memory->arena.allocator, sizeof *owner);
    if (!owner)
        return NULL;
    memory_key key;
    memory_spell_key(key, address->space, address->owner);
    owner->link.name = svl_arena_text(&owner->link.arena, key);
    owner->space = svl_arena_text(&owner->link.arena, address->space);
    owner->name = svl_arena_text(&owner->link.arena, address->owner);
    if (owner->link.name && owner->space && owner->name &&
        svl_table_add(&memory->owners, &owner->link))
        return owner;
    svl_object_free(owner);
    return NULL;
}

/* Returns the pointer that leads to a save in the owner's list, or the NULL that ends the list. */
static memory_save **memory_pointer_to(memory_owner *owner, const char *copy)
{
    memory_save **pointer = &owner->saves;
    while (*pointer && strcmp((*pointer)->copy, copy) != 0)
        pointer = &(*pointer)->next;
    return pointer;
}

static memory_save *memory_find_save(const memory_backend *memory, const svl_address *address)
{
    memory_owner *const owner = memory_find(memory, address);
    return owner ? *memory_pointer_to(owner, address->copy) : NULL;
}

static svl_status memory_check_lease(const memory_backend *memory, const memory_owner *owner,
                                     const svl_id *holder, svl_error *error)
{
    if (holder && owner->lease_end > memory->now && !svl_id_equal(holder, &owner->holder))
        return svl_error_set(error, SVL_BUSY, "another game holds '%s'", owner->name);
    return SVL_OK;
}

/* Copies `changes` to `to`, along with the roots of the optional `base` that it does not name. */
static bool memory_merge(svl_saved *to, const svl_saved *changes, const svl_saved *base,
                         svl_arena *arena)
{
    svl_saved merged = *changes;
    merged.head.group = svl_arena_text(arena, changes->head.group);
    if (!merged.head.group || !svl_saved_overlay(&merged, base, arena))
        return false;
    for (size_t i = 0; i < merged.count; i++) {
        svl_blob *const blob = (svl_blob *)&merged.blobs[i];
        blob->root = svl_arena_text(arena, blob->root);
        blob->data = svl_arena_bytes(arena, blob->data, blob->size);
        if (!blob->root || !blob->data)
            return false;
    }
    *to = merged;
    return true;
}

/* ---- The calls of svl_backend ---- */

static svl_status memory_copy_out(const memory_save *save, const char *root, svl_saved *saved,
                                  svl_arena *arena, svl_error *error)
{
    if (!save)
        return svl_error_set(error, SVL_NOT_FOUND, "there is no such save");
    if (save->damaged && !(root && root[0] && svl_copy_is_damaged(save->copy)))
        return svl_error_set(error, SVL_DAMAGED, "the save is damaged");
    svl_saved wanted = save->saved;
    if (root) {
        wanted.blobs = svl_blobs_find(save->saved.blobs, save->saved.count, root);
        wanted.count = wanted.blobs != NULL;
    }
    return memory_merge(saved, &wanted, NULL, arena) ? SVL_OK : svl_error_no_memory(error);
}

static svl_status memory_read(void *self, const svl_address *address, const char *root,
                              svl_saved *saved, svl_arena *arena, svl_error *error)
{
    const memory_call call = memory_enter(self, SVL_MEMORY_CALL_READ);
    svl_status status = SVL_OK;
    if (call.proceeds)
        status = memory_copy_out(memory_find_save(call.memory, address), root, saved, arena, error);
    return memory_exit(&call, status, error);
}

static void memory_unlink(memory_save **pointer)
{
    memory_save *const save = *pointer;
    if (save)
        *pointer = save->next;
    svl_object_free(save);
}

/* Sets a damaged save aside, under the names that savelore/backend.h gives. */
static void memory_keep_damaged(memory_owner *owner, memory_save *save, const svl_id *commit)
{
    const bool is_current = save->copy[0] == '\0';
    memory_save *const aside = is_current ? *memory_pointer_to(owner, SVL_COPY_DAMAGED) : save;
    if (aside)
        svl_copy_spell(aside->copy, SVL_COPY_DAMAGED, commit);
    if (is_current)
        svl_name_copy(save->copy, SVL_COPY_DAMAGED);
}

/* A commit that has been checked, and whose new save has been built. */
typedef struct memory_change {
    memory_owner *owner;
    memory_save *save;
} memory_change;

static svl_status memory_prepare(memory_backend *memory, const svl_address *address,
                                 const svl_commit *commit, memory_change *change, svl_error *error)
{
    const svl_id none = svl_no_id();
    memory_owner *const owner = memory_find_or_add(memory, address);
    if (!owner)
        return svl_error_no_memory(error);
    svl_status status = memory_check_lease(memory, owner, commit->holder, error);
    const memory_save *const old = *memory_pointer_to(owner, address->copy);
    if (status == SVL_OK && commit->expected && old && old->damaged)
        status = svl_error_set(error, SVL_DAMAGED, "the save is damaged");
    if (status == SVL_OK && commit->expected &&
        !svl_id_equal(commit->expected, old ? &old->saved.head.id : &none))
        status = svl_error_set(error, SVL_CONFLICT, "the save has changed since it was read");
    if (status != SVL_OK)
        return status;

    memory_save *const save =
        (memory_save *)svl_object_create(&memory->arena.allocator, sizeof *save);
    const svl_saved *const base = old && !commit->whole ? &old->saved : NULL;
    if (!save || !memory_merge(&save->saved, &commit->saved, base, &save->arena)) {
        svl_object_free(save);
        return svl_error_no_memory(error);
    }
    svl_name_copy(save->copy, address->copy);
    *change = (memory_change){owner, save};
    return SVL_OK;
}

static void memory_apply(const memory_change *change)
{
    memory_save **const pointer = memory_pointer_to(change->owner, change->save->copy);
    if (*pointer && (*pointer)->damaged)
        memory_keep_damaged(change->owner, *pointer, &change->save->saved.head.id);
    else
        memory_unlink(pointer);
    change->save->next = *pointer;
    *pointer = change->save;
}

static svl_status memory_write(void *self, const svl_address *address, const svl_commit *commit,
                               svl_error *error)
{
    const memory_call call = memory_enter(self, SVL_MEMORY_CALL_WRITE);
    memory_change change = {NULL, NULL};
    const svl_status status =
        call.proceeds ? memory_prepare(call.memory, address, commit, &change, error) : SVL_OK;
    if (change.save)
        memory_apply(&change);
    return memory_exit(&call, status, error);
}

static svl_status memory_apply_together(memory_backend *memory, svl_request *request)
{
    svl_arena arena = svl_arena_with(memory->arena.allocator);
    memory_change *const changes =
        (memory_change *)svl_arena_zeros(&arena, request->part_count, sizeof *changes);
    if (!changes)
        return svl_error_no_memory(&request->error);
    svl_status status = SVL_OK;
    for (size_t i = 0; i < request->part_count && status == SVL_OK; i++)
        status = memory_prepare(memory, &request->parts[i].address, &request->parts[i].commit,
                                &changes[i], &request->error);
    for (size_t i = 0; i < request->part_count && changes[i].save; i++) {
        if (status == SVL_OK)
            memory_apply(&changes[i]);
        else
            svl_object_free(changes[i].save);
    }
    svl_arena_free(&arena);
    return status;
}

/* The only kind that it takes is SVL_REQUEST_WRITE_TOGETHER, which counts as one write. */
static void memory_perform(void *self, svl_request *const *requests, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const memory_call call = memory_enter(self, SVL_MEMORY_CALL_WRITE);
        memory_exit(&call, call.proceeds ? memory_apply_together(call.memory, requests[i]) : SVL_OK,
                    &requests[i]->error);
    }
}

static svl_status memory_erase(void *self, const svl_address *address, const svl_id *holder,
                               svl_error *error)
{
    const memory_call call = memory_enter(self, SVL_MEMORY_CALL_ERASE);
    memory_owner *const owner = call.proceeds ? memory_find(call.memory, address) : NULL;
    const svl_status status =
        owner ? memory_check_lease(call.memory, owner, holder, error) : SVL_OK;
    if (owner && status == SVL_OK)
        memory_unlink(memory_pointer_to(owner, address->copy));
    return memory_exit(&call, status, error);
}

static svl_status memory_visit(const memory_owner *owner, bool copies, svl_visitor *visit,
                               void *user)
{
    svl_status status = SVL_OK;
    for (const memory_save *save = owner->saves; save && status == SVL_OK; save = save->next) {
        const svl_address address = {owner->space, owner->name, save->copy};
        if (copies || save->copy[0] == '\0')
            status = visit(user, &address, save->damaged ? NULL : &save->saved.head);
    }
    return status;
}

static svl_status memory_list(void *self, const char *space, const char *name, svl_visitor *visit,
                              void *user, svl_error *error)
{
    const memory_call call = memory_enter(self, SVL_MEMORY_CALL_LIST);
    svl_status status = SVL_OK;
    if (call.proceeds && name) {
        const svl_address address = {space, name, ""};
        const memory_owner *const owner = memory_find(call.memory, &address);
        status = owner ? memory_visit(owner, true, visit, user) : SVL_OK;
    } else if (call.proceeds) {
        const svl_link *link = call.memory->owners.first;
        for (; link && status == SVL_OK; link = link->next)
            if (!space || strcmp(((const memory_owner *)link)->space, space) == 0)
                status = memory_visit((const memory_owner *)link, false, visit, user);
    }
    return memory_exit(&call, status, error);
}

static svl_status memory_lease(void *self, const svl_address *address, const svl_id *holder,
                               double seconds, svl_error *error)
{
    const memory_call call = memory_enter(self, SVL_MEMORY_CALL_LEASE);
    memory_owner *const owner = call.proceeds ? memory_find_or_add(call.memory, address) : NULL;
    const svl_status status =
        owner ? memory_check_lease(call.memory, owner, holder, error) : svl_error_no_memory(error);
    if (status == SVL_OK) {
        owner->holder = *holder;
        owner->lease_end = call.memory->now + seconds;
    }
    return memory_exit(&call, status, error);
}

static svl_status memory_release(void *self, const svl_address *address, const svl_id *holder,
                                 svl_error *error)
{
    const memory_call call = memory_enter(self, SVL_MEMORY_CALL_RELEASE);
    memory_owner *const owner = call.proceeds ? memory_find(call.memory, address) : NULL;
    if (owner && svl_id_equal(holder, &owner->holder))
        owner->lease_end = 0;
    return memory_exit(&call, SVL_OK, error);
}

static void memory_close(void *self)
{
    memory_backend *const memory = (memory_backend *)self;
    for (svl_link *link = memory->owners.first; link; link = link->next)
        while (((memory_owner *)link)->saves)
            memory_unlink(&((memory_owner *)link)->saves);
    svl_table_free(&memory->owners);
    svl_monitor_destroy(memory->monitor);
    svl_object_free(memory);
}

svl_status svl_memory_open(svl_backend *backend, const svl_allocator *allocator, svl_error *error)
{
    memory_backend *const memory = (memory_backend *)svl_object_create(allocator, sizeof *memory);
    if (memory)
        memory->monitor = svl_monitor_create(&memory->arena);
    if (!memory || !memory->monitor) {
        svl_object_free(memory);
        return svl_error_no_memory(error);
    }
    memory->owners.memory.allocator = memory->arena.allocator;
    svl_backend_give(backend,
                     (svl_backend){memory, memory_read, memory_write, memory_erase, memory_list,
                                   memory_lease, memory_release, memory_close, false,
                                   1U << SVL_REQUEST_WRITE_TOGETHER, memory_perform});
    return SVL_OK;
}

/* ---- For tests ---- */

void svl_memory_fail(const svl_backend *backend, const svl_memory_fault *fault)
{
    memory_backend *const memory = (memory_backend *)backend->self;
    svl_monitor_lock(memory->monitor);
    memory->fault = fault ? *fault : (svl_memory_fault){0, 0, 0, SVL_OK, false, false};
    svl_monitor_wake(memory->monitor);
    svl_monitor_unlock(memory->monitor);
}

bool svl_memory_damage(const svl_backend *backend, const svl_address *address, const char *root)
{
    memory_backend *const memory = (memory_backend *)backend->self;
    svl_monitor_lock(memory->monitor);
    memory_save *const save = memory_find_save(memory, address);
    const svl_blob *const blob = save && root ? svl_saved_find(&save->saved, root) : NULL;
    const bool found = root ? blob && blob->size > 0 : save != NULL;
    if (found && root)
        ((uint8_t *)blob->data)[blob->size - 1] ^= 0x40;
    else if (found)
        save->damaged = true;
    svl_monitor_unlock(memory->monitor);
    return found;
}

void svl_memory_advance(const svl_backend *backend, double seconds)
{
    memory_backend *const memory = (memory_backend *)backend->self;
    svl_monitor_lock(memory->monitor);
    memory->now += seconds;
    svl_monitor_unlock(memory->monitor);
}
