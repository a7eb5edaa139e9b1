/* A disk in memory that keeps only what POSIX promises: a file's bytes once the file is synced, and
 * a name once its folder is. It is plain data, so assignment copies it. */
#ifndef TESTS_BACKENDS_DISK_H
#define TESTS_BACKENDS_DISK_H

#include "store/backends/files/backend.h"

enum {
    DISK_NAMES = 16,
    DISK_FILES = 32,
    DISK_FILE_BYTES = 2048
};

/* What a power cut makes of bytes that were not synced. */
enum decay {
    DECAY_LOST,
    DECAY_ZEROED,
    DECAY_HALVED,
    DECAY_NONE,
    DECAY_COUNT
};

struct disk {
    /* Each name leads to a file or a folder by its number, or to 0 for nothing. */
    struct {
        char path[96];
        int now;
        int synced;
    } names[DISK_NAMES];
    struct {
        uint8_t data[DISK_FILE_BYTES];
        size_t size;
        bool synced;
    } files[DISK_FILES];
    int file_count;
    bool has_no_links;

    int steps;     /* the calls so far that could fail */
    int first_bad; /* the steps from this to `last_bad`, counting from 1, fail; 0 is none */
    int last_bad;
    int blocks;     /* how many more renames another program is in the way of */
    unsigned slept; /* milliseconds */
    void (*on_sleep)(struct disk *disk);
};

/* The system must not outlive the disk. "/" always exists. */
svl_system disk_system(struct disk *disk);

/* Makes `path` a file with these bytes at once, as another program would. */
void disk_put(struct disk *disk, const char *path, const void *data, size_t size);

/* The file's number, or 0. */
int disk_find(const struct disk *disk, const char *path);

/* Each change of a name that was not synced may have reached the disk, or not. This is the number
 * of ways that can go, and `outcome` picks one. */
unsigned disk_outcomes(const struct disk *disk);
void disk_lose_power(struct disk *disk, unsigned outcome, enum decay decay);

#endif
