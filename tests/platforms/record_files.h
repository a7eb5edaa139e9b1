/* Reads a frozen record, and compares what a program has saved with one. */
#ifndef TESTS_PLATFORMS_RECORD_FILES_H
#define TESTS_PLATFORMS_RECORD_FILES_H

#include <savelore/savelore.h>
#include <string.h>

#include "expect.h"

enum {
    OFFSETS = 8
};

static svl_arena arena;
static svl_buffer saved;

static inline FILE *open_record(const char *folder, const char *name, const char *mode)
{
    char path[1024];
    EXPECT(snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path);
    FILE *const file = fopen(path, mode);
    EXPECT(file != NULL);
    return file;
}

static inline void write_saved(const char *folder, const char *name)
{
    FILE *const file = open_record(folder, name, "wb");
    EXPECT(fwrite(saved.data, 1, saved.size, file) == saved.size && fclose(file) == 0);
}

struct record {
    uint8_t *data;
    size_t size;
};

/* The record starts `offset` bytes past an aligned address. */
static inline struct record read_record(const char *folder, const char *name, size_t offset)
{
    const size_t room = 8192;
    uint8_t *const memory = svl_arena_allocate(&arena, OFFSETS + room);
    EXPECT(memory != NULL);
    FILE *const file = open_record(folder, name, "rb");
    const struct record record = {memory + offset, fread(memory + offset, 1, room, file)};
    EXPECT(record.size < room && fclose(file) == 0);
    return record;
}

static inline void expect_saved(struct record record)
{
    EXPECT(saved.size == record.size && memcmp(saved.data, record.data, record.size) == 0);
}

static inline void compare_saved(const char *folder, const char *name)
{
    expect_saved(read_record(folder, name, 0));
}

#endif
