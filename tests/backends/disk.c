/* A disk in memory that loses what was not synced. It serves one process, so locks always work. */
#include "disk.h"

#include <stdlib.h>
#include <string.h>

enum {
    FOLDER = -1
};

/* Every call that can fail starts with this. */
#define STEP(disk, error)                                                          \
    if (++(disk)->steps >= (disk)->first_bad && (disk)->steps <= (disk)->last_bad) \
    return svl_error_set(error, SVL_IO, "the disk failed")

static svl_status not_found(const char *path, svl_error *error)
{
    return svl_error_set(error, SVL_NOT_FOUND, "there is no %s", path);
}

int disk_find(const struct disk *disk, const char *path)
{
    for (int i = 0; i < DISK_NAMES; i++)
        if (disk->names[i].now && strcmp(disk->names[i].path, path) == 0)
            return disk->names[i].now;
    return strcmp(path, "/") == 0 ? FOLDER : 0;
}

static int place_of(struct disk *disk, const char *path)
{
    int unused = -1;
    for (int i = 0; i < DISK_NAMES; i++) {
        if (strcmp(disk->names[i].path, path) == 0)
            return i;
        if (!disk->names[i].now && !disk->names[i].synced)
            unused = i;
    }
    if (unused < 0 || strlen(path) >= sizeof disk->names[0].path)
        abort();
    stpcpy(disk->names[unused].path, path);
    return unused;
}

static void set_name(struct disk *disk, const char *path, int file)
{
    disk->names[place_of(disk, path)].now = file;
}

static bool is_in(const char *path, const char *folder)
{
    const char *const slash = strrchr(path, '/');
    const size_t size = slash && slash != path ? (size_t)(slash - path) : 1;
    return slash && strlen(folder) == size && strncmp(path, folder, size) == 0;
}

static bool has_parent(const struct disk *disk, const char *path)
{
    bool found = is_in(path, "/");
    for (int i = 0; i < DISK_NAMES; i++)
        found |= disk->names[i].now == FOLDER && is_in(path, disk->names[i].path);
    return found;
}

static int new_file(struct disk *disk, const char *path)
{
    if (++disk->file_count == DISK_FILES)
        abort();
    set_name(disk, path, disk->file_count);
    return disk->file_count;
}

static void append(struct disk *disk, svl_file file, const void *data, size_t size)
{
    if (size > DISK_FILE_BYTES - disk->files[file].size)
        abort();
    memcpy(disk->files[file].data + disk->files[file].size, data, size);
    disk->files[file].size += size;
    disk->files[file].synced = false;
}

void disk_put(struct disk *disk, const char *path, const void *data, size_t size)
{
    append(disk, new_file(disk, path), data, size);
}

static svl_status disk_open(void *user, const char *path, svl_file *file, uint64_t *size,
                            svl_error *error)
{
    struct disk *const disk = user;
    STEP(disk, error);
    *file = disk_find(disk, path);
    *size = *file > 0 ? disk->files[*file].size : 0;
    /* Locks have no files here. */
    return *file || strstr(path, ".lock") ? SVL_OK : not_found(path, error);
}

static svl_status disk_read(void *user, const char *path, svl_file file, uint64_t offset,
                            void *data, size_t size, svl_error *error)
{
    (void)path;
    struct disk *const disk = user;
    STEP(disk, error);
    if (offset > disk->files[file].size || size > disk->files[file].size - offset)
        abort();
    memcpy(data, disk->files[file].data + offset, size);
    return SVL_OK;
}

static svl_status disk_create(void *user, const char *path, svl_file *file, svl_error *error)
{
    struct disk *const disk = user;
    STEP(disk, error);
    if (!has_parent(disk, path))
        return not_found(path, error);
    *file = disk_find(disk, path) ? disk_find(disk, path) : new_file(disk, path);
    disk->files[*file].size = 0;
    disk->files[*file].synced = false;
    return SVL_OK;
}

static svl_status disk_write(void *user, const char *path, svl_file file, const void *data,
                             size_t size, svl_error *error)
{
    (void)path;
    STEP((struct disk *)user, error);
    append(user, file, data, size);
    return SVL_OK;
}

static svl_status disk_sync(void *user, const char *path, svl_file file, svl_error *error)
{
    (void)path;
    struct disk *const disk = user;
    STEP(disk, error);
    disk->files[file].synced = true;
    return SVL_OK;
}

static svl_status disk_close(void *user, const char *path, svl_file file, svl_error *error)
{
    (void)path, (void)file;
    STEP((struct disk *)user, error);
    return SVL_OK;
}

static svl_status disk_rename(void *user, const char *from, const char *to, svl_error *error)
{
    struct disk *const disk = user;
    STEP(disk, error);
    if (disk->blocks > 0) {
        disk->blocks--;
        return svl_error_set(error, SVL_BUSY, "another program has %s open", to);
    }
    if (!disk_find(disk, from) || !has_parent(disk, to))
        return not_found(from, error);
    set_name(disk, to, disk_find(disk, from));
    set_name(disk, from, 0);
    return SVL_OK;
}

static svl_status disk_link(void *user, const char *from, const char *to, svl_error *error)
{
    struct disk *const disk = user;
    STEP(disk, error);
    const int file = disk_find(disk, from);
    if (!file || !has_parent(disk, to))
        return not_found(from, error);
    int names = 0;
    for (int i = 0; i < DISK_NAMES; i++)
        names += disk->names[i].now == file;
    if (disk->has_no_links || names > 1 || disk_find(disk, to))
        return svl_error_set(error, SVL_IO, "%s cannot be linked", from);
    disk->files[file].synced = true;
    set_name(disk, to, file);
    return SVL_OK;
}

static svl_status disk_remove(void *user, const char *path, svl_error *error)
{
    STEP((struct disk *)user, error);
    if (!disk_find(user, path))
        return not_found(path, error);
    set_name(user, path, 0);
    return SVL_OK;
}

static svl_status disk_make_folder(void *user, const char *path, svl_error *error)
{
    STEP((struct disk *)user, error);
    if (disk_find(user, path))
        return SVL_CONFLICT;
    if (!has_parent(user, path))
        return not_found(path, error);
    set_name(user, path, FOLDER);
    return SVL_OK;
}

static void disk_remove_folder(void *user, const char *path)
{
    struct disk *const disk = user;
    for (int i = 0; i < DISK_NAMES; i++)
        if (disk->names[i].now && is_in(disk->names[i].path, path))
            return;
    set_name(disk, path, 0);
}

static svl_status disk_sync_folder(void *user, const char *path, svl_error *error)
{
    struct disk *const disk = user;
    STEP(disk, error);
    for (int i = 0; i < DISK_NAMES; i++)
        if (is_in(disk->names[i].path, path))
            disk->names[i].synced = disk->names[i].now;
    return disk_find(disk, path) ? SVL_OK : not_found(path, error);
}

static svl_status disk_list(void *user, const char *path, svl_name_visitor *visit, void *context,
                            svl_error *error)
{
    struct disk *const disk = user;
    STEP(disk, error);
    for (int i = 0; i < DISK_NAMES; i++)
        if (disk->names[i].now && is_in(disk->names[i].path, path) &&
            !visit(context, strrchr(disk->names[i].path, '/') + 1))
            abort();
    return disk_find(disk, path) ? SVL_OK : not_found(path, error);
}

static svl_status disk_lock(void *user, const char *path, svl_file *file, svl_error *error)
{
    STEP((struct disk *)user, error);
    *file = 0;
    return has_parent(user, path) ? SVL_OK : not_found(path, error);
}

static void disk_unlock(void *user, const char *path, svl_file file)
{
    (void)user, (void)path, (void)file;
}

static void disk_sleep(void *user, unsigned milliseconds)
{
    struct disk *const disk = user;
    disk->slept += milliseconds;
    if (disk->on_sleep)
        disk->on_sleep(disk);
}

svl_system disk_system(struct disk *disk)
{
    return (svl_system){
        .user = disk,
        .open = disk_open,
        .read = disk_read,
        .create = disk_create,
        .write = disk_write,
        .sync = disk_sync,
        .close = disk_close,
        .rename = disk_rename,
        .remove = disk_remove,
        .make_folder = disk_make_folder,
        .remove_folder = disk_remove_folder,
        .sync_folder = disk_sync_folder,
        .list = disk_list,
        .lock = disk_lock,
        .unlock = disk_unlock,
        .sleep = disk_sleep,
        .link = disk_link,
    };
}

unsigned disk_outcomes(const struct disk *disk)
{
    unsigned count = 1;
    for (int i = 0; i < DISK_NAMES; i++)
        count <<= disk->names[i].now != disk->names[i].synced;
    return count;
}

void disk_lose_power(struct disk *disk, unsigned outcome, enum decay decay)
{
    for (int i = 0; i < DISK_NAMES; i++) {
        if (disk->names[i].now != disk->names[i].synced) {
            disk->names[i].now = outcome & 1 ? disk->names[i].now : disk->names[i].synced;
            outcome >>= 1;
        }
    }
    /* A folder that is lost takes all that was in it, to any depth. */
    for (int depth = 0; depth < 4; depth++)
        for (int i = 0; i < DISK_NAMES; i++)
            disk->names[i].synced = disk->names[i].now =
                has_parent(disk, disk->names[i].path) ? disk->names[i].now : 0;
    for (int i = 1; i <= disk->file_count; i++) {
        if (!disk->files[i].synced && decay == DECAY_ZEROED)
            memset(disk->files[i].data, 0, disk->files[i].size);
        else if (!disk->files[i].synced && decay != DECAY_NONE)
            disk->files[i].size = decay == DECAY_HALVED ? disk->files[i].size / 2 : 0;
        disk->files[i].synced = true;
    }
    disk->first_bad = disk->last_bad = 0;
}
