/* Saves written and read as short text. */
#include "saves.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_LINES = 64,
    LINE_BYTES = 2048
};

struct lines {
    char items[MAX_LINES][LINE_BYTES];
    size_t count;
};

svl_error error;
const svl_address hero = {"", "hero", ""};
const svl_address hero_backup = {"", "hero", SVL_COPY_PREVIOUS};

static char result[MAX_LINES * LINE_BYTES];

svl_id id_of(int number)
{
    svl_id id = {{0}};
    id.bytes[sizeof id.bytes - 1] = (uint8_t)number;
    return id;
}

static int number_of(const svl_id *id)
{
    return id->bytes[sizeof id->bytes - 1];
}

svl_status write_change(const svl_backend *backend, const svl_address *address,
                        struct change change)
{
    char text[LINE_BYTES];
    svl_blob blobs[MAX_LINES];
    size_t count = 0;
    snprintf(text, sizeof text, "%s", change.roots);
    for (char *root = strtok(text, " "); root; root = strtok(NULL, " ")) {
        char *data = strchr(root, '=');
        if (data)
            *data++ = '\0';
        blobs[count++] = (svl_blob){root, data, data ? strlen(data) : 0};
    }
    const svl_id expected = id_of(change.expected);
    const svl_id holder = id_of(change.holder);
    const svl_commit commit = {
        change.expected == ANY ? NULL : &expected,
        change.holder == ANY ? NULL : &holder,
        change.whole || change.expected == ANY,
        {{id_of(change.id), (int64_t)change.id * 1000, "level"}, blobs, count},
    };
    return backend->write(backend->self, address, &commit, &error);
}

svl_status erase_as(const svl_backend *backend, const svl_address *address, int holder)
{
    const svl_id id = id_of(holder);
    return backend->erase(backend->self, address, holder == ANY ? NULL : &id, &error);
}

svl_status lease_as(const svl_backend *backend, const svl_address *address, int holder,
                    double seconds)
{
    const svl_id id = id_of(holder);
    return backend->lease(backend->self, address, &id, seconds, &error);
}

svl_status release_as(const svl_backend *backend, const svl_address *address, int holder)
{
    const svl_id id = id_of(holder);
    return backend->release(backend->self, address, &id, &error);
}

static char *next_line(struct lines *lines)
{
    ck_assert_uint_lt(lines->count, MAX_LINES);
    return lines->items[lines->count++];
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(a, b);
}

static const char *add_sorted(char *end, struct lines *lines)
{
    qsort(lines->items, lines->count, LINE_BYTES, compare_lines);
    *end = '\0';
    for (size_t i = 0; i < lines->count; i++)
        end = stpcpy(end, lines->items[i]);
    return result;
}

const char *shown_root(const svl_backend *backend, const svl_address *address, const char *root)
{
    svl_arena arena = {0};
    svl_saved saved;
    const svl_status status = backend->read(backend->self, address, root, &saved, &arena, &error);
    const char *text = svl_status_text(status);
    if (status == SVL_OK) {
        struct lines lines;
        lines.count = 0;
        for (const svl_blob *blob = saved.blobs; blob < saved.blobs + saved.count; blob++)
            snprintf(next_line(&lines), LINE_BYTES, " %s=%.*s", blob->root, (int)blob->size,
                     (const char *)blob->data);
        text = add_sorted(result + sprintf(result, "%d:", number_of(&saved.head.id)), &lines);
    }
    svl_arena_free(&arena);
    return text;
}

const char *shown(const svl_backend *backend, const svl_address *address)
{
    return shown_root(backend, address, NULL);
}

static svl_status add_line(void *user, const svl_address *address, const svl_head *head)
{
    char id[8] = "?";
    if (head)
        snprintf(id, sizeof id, "%d", number_of(&head->id));
    snprintf(next_line(user), LINE_BYTES, "%s/%s/%s %s\n", address->space, address->owner,
             address->copy, id);
    return SVL_OK;
}

const char *listed(const svl_backend *backend, const char *space, const char *owner)
{
    struct lines lines;
    lines.count = 0;
    const svl_status status = backend->list(backend->self, space, owner, add_line, &lines, &error);
    return status == SVL_OK ? add_sorted(result, &lines) : svl_status_text(status);
}

const char *repeated(const char *part, size_t count)
{
    char *end = result;
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, part);
    return result;
}

void close_backend(const svl_backend *backend)
{
    backend->close(backend->self);
}
