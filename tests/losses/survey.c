/* Looks into a store through its backend, and at its files. */
#define _GNU_SOURCE
#include "survey.h"

#include <ftw.h>
#include <savelore/internal/tables.h>
#include <stdio.h>
#include <stdlib.h>

#include "store/backends/locate.h"
#include "store/commit/raw_store.h"

const char *const slot_names[SLOT_COUNT] = {"a", "b", "c"};

void label_spell(char text[LABEL_BYTES], struct label label)
{
    snprintf(text, LABEL_BYTES, "<save %d of %d>", label.save, label.playthrough);
}

struct label label_find(const void *data, size_t size)
{
    struct label label = {0, 0};
    char *at = memmem(data, size, "<save ", strlen("<save "));
    if (at) {
        label.save = (int)strtol(at + strlen("<save "), &at, 10);
        label.playthrough = (int)strtol(at + strlen(" of "), NULL, 10);
    }
    return label;
}

/* Only a file can be too damaged to read, and then its own bytes are searched. */
static void look_at(const svl_raw_store *raw_store, const char *slot, const char *copy,
                    struct held *held)
{
    svl_saved saved;
    const svl_status status =
        svl_raw_store_read(raw_store, slot, copy, NULL, &saved, &arena, &error);
    *held = (struct held){.is_damaged = status == SVL_DAMAGED};
    snprintf(held->name, sizeof held->name, "%s", copy);
    if (status == SVL_DAMAGED) {
        char path[200];
        size_t size = 0;
        snprintf(path, sizeof path, "saves/%s%s%s.save", slot, *copy ? ".copies/" : "", copy);
        const char *const bytes = read_file(path, &size);
        held->label = label_find(bytes, size);
    } else if (status != SVL_NOT_FOUND) {
        assert_ok(status);
        held->label = label_find(saved.blobs->data, saved.blobs->size);
        held->is_damaged = svl_record_verify(saved.blobs->data, saved.blobs->size, NULL) != SVL_OK;
        held->saved_at = saved.head.saved_at;
    }
    ck_assert_msg(status == SVL_NOT_FOUND || held->label.save, "%s %s has no label", slot, copy);
}

static int compare_held(const void *a, const void *b)
{
    const int first = ((const struct held *)a)->label.save;
    const int second = ((const struct held *)b)->label.save;
    return first != second ? first - second
                           : strcmp(((const struct held *)a)->name, ((const struct held *)b)->name);
}

void survey_take(struct survey *survey)
{
    svl_backend opened;
    assert_ok(svl_backend_open(&opened, options.location, options.drivers, 2, NULL, &error));
    const svl_raw_store raw_store = {.backend = &opened, .space = ""};
    for (int i = 0; i < SLOT_COUNT; i++) {
        struct slot_survey *const slot = &survey->slots[i];
        svl_slots copies;
        look_at(&raw_store, slot_names[i], "", &slot->current);
        assert_ok(svl_raw_store_list(&raw_store, slot_names[i], &copies, &arena, &error));
        ck_assert_uint_le(copies.count, MOST_COPIES);
        slot->copy_count = (int)copies.count;
        for (size_t j = 0; j < copies.count; j++)
            look_at(&raw_store, slot_names[i], copies.items[j].name, &slot->copies[j]);
        /* Ids are random and times vary, but a seed must always choose the same copy. */
        qsort(slot->copies, copies.count, sizeof *slot->copies, compare_held);
    }
    opened.close(opened.self);
    svl_arena_reset(&arena);
}

const struct held *survey_find_copy(const struct slot_survey *slot, const char *name)
{
    for (int i = 0; i < slot->copy_count; i++)
        if (strcmp(slot->copies[i].name, name) == 0)
            return &slot->copies[i];
    return NULL;
}

bool survey_holds(const struct slot_survey *slot, int save)
{
    bool holds = slot->current.label.save == save;
    for (int i = 0; i < slot->copy_count; i++)
        holds |= slot->copies[i].label.save == save;
    return holds;
}

/* ---- Remembering the files ---- */

static struct {
    char path[200];
    const char *data;
    size_t size;
} files[SLOT_COUNT * (MOST_COPIES + 8)];
static size_t file_count;

static int remember_file(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts, (void)walk;
    if (kind == FTW_F) {
        snprintf(files[file_count].path, sizeof files->path, "%s", path);
        files[file_count].data = read_file(path, &files[file_count].size);
        file_count++;
    }
    return 0;
}

static int remove_file(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

void files_remember(void)
{
    file_count = 0;
    nftw("saves", remember_file, 4, FTW_PHYS);
}

void files_restore(void)
{
    nftw("saves", remove_file, 4, FTW_DEPTH | FTW_PHYS);
    for (size_t i = 0; i < file_count; i++)
        write_bytes(files[i].path, files[i].data, files[i].size);
}
