/* Looks into a store through its backend, and at its files. */
#define _GNU_SOURCE
#include "survey.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <zstd.h>

#include "store/backends/locate.h"
#include "store/base/marker.h"
#include "store/commit/raw_store.h"
#include "zstd/envelope.h"

enum {
    USUAL_TEXT_BYTES = 200, /* enough for compression to shrink the record */
    LARGE_TEXT_BYTES = 132000
};

const char *const slot_names[SLOT_COUNT] = {"a", "b", "c"};
const char *const part_names[PART_COUNT] = {"Profile",    "@Chunks[1]", "@Chunks[2]",
                                            "@Chunks[3]", "@Chunks[4]", "@Chunks[5]"};
bool has_large_entry;

/* ---- Labels ---- */

const char *label_spell(struct label label, int part)
{
    static char text[LARGE_TEXT_BYTES + 1];
    const size_t size = has_large_entry && part == FIRST_KEY ? LARGE_TEXT_BYTES : USUAL_TEXT_BYTES;
    const int used = snprintf(text, sizeof text, "<save %d of %d><part %d>", label.save,
                              label.playthrough, part);
    memset(text + used, '.', size - (size_t)used);
    text[size] = '\0';
    return text;
}

/* The number after the first `words` in the bytes, or 0. */
static int number_after(const char *words, const void *data, size_t size)
{
    const char *const at = memmem(data, size, words, strlen(words));
    return at ? (int)strtol(at + strlen(words), NULL, 10) : 0;
}

struct label label_find(const void *data, size_t size)
{
    return (struct label){number_after("<save ", data, size), number_after(" of ", data, size)};
}

/* ---- Surveying ---- */

/* Gives the plain record, until the next call. The model damages only the envelope's checksum, and
 * this does not look at that. */
static svl_blob decompress(svl_blob blob)
{
    static char plain[LARGE_TEXT_BYTES + 1000];
    static ZSTD_DCtx *context;
    context = context ? context : ZSTD_createDCtx();
    const size_t size = ZSTD_decompressDCtx(context, plain, sizeof plain,
                                            (const char *)blob.data + SVL_ENVELOPE_DATA_AT,
                                            blob.size - SVL_ENVELOPE_BYTES);
    return (svl_blob){blob.root, plain, ZSTD_isError(size) ? 0 : size};
}

/* Adds a record to the save's parts, and returns which it is; or -1 for a marker. */
static int note_record(struct held *held, svl_blob blob)
{
    if (svl_marker_recognize(&blob))
        return -1;
    const bool is_compressed = svl_envelope_recognize(blob.data, blob.size);
    const svl_status status = is_compressed ? svl_envelope_check(blob.data, blob.size, NULL)
                                            : svl_record_verify(blob.data, blob.size, NULL);
    if (is_compressed)
        blob = decompress(blob);
    const struct label label = label_find(blob.data, blob.size);
    const int part = number_after("<part ", blob.data, blob.size);
    if (!label.save || part >= PART_COUNT || held->writers[part])
        ck_abort_msg("'%s' has a record with no label, or one part twice", held->name);
    held->writers[part] = label.save;
    held->damaged_parts |= (unsigned)(status != SVL_OK) << part;
    held->is_compressed |= is_compressed;
    if (label.save > held->label.save)
        held->label = label;
    return part;
}

/* A plain record ends where the next starts. A compressed one may hold such a start. */
static void search_file(const char *path, struct held *held)
{
    static const char start[] = "\x89SVL";
    size_t size = 0;
    const char *const bytes = read_file(path, &size);
    const char *const end = bytes + size;
    for (const char *at = memmem(bytes, size, start, strlen(start)); at && at < end;) {
        const size_t rest = (size_t)(end - at);
        const char *next = memcmp(at, svl_envelope_start, sizeof svl_envelope_start) == 0
                               ? at + svl_envelope_claimed_size((const uint8_t *)at, rest)
                               : memmem(at + 1, rest - 1, start, strlen(start));
        next = next ? next : end;
        note_record(held, (svl_blob){"", at, (size_t)(next - at)});
        at = next;
    }
}

/* Only a file can be too damaged to read, and then its own bytes are searched. */
static void look_at(const svl_raw_store *raw_store, const char *slot, const char *copy,
                    struct held *held)
{
    svl_saved saved;
    const svl_status status =
        svl_raw_store_read(raw_store, slot, copy, NULL, &saved, &arena, &error);
    *held = (struct held){0};
    snprintf(held->name, sizeof held->name, "%s", copy);
    if (status == SVL_DAMAGED) {
        char path[200];
        snprintf(path, sizeof path, "saves/%s%s%s.save", slot, *copy ? ".copies/" : "", copy);
        search_file(path, held);
        ck_assert_msg(held->damaged_parts, "%s is damaged outside its records", path);
    } else if (status != SVL_NOT_FOUND) {
        assert_ok(status);
        for (size_t i = 0; i < saved.count; i++) {
            const int part = note_record(held, saved.blobs[i]);
            if (strcmp(saved.blobs[i].root, part < 0 ? "Chunks" : part_names[part]) != 0)
                ck_abort_msg("%s '%s' has the wrong bytes in %s", slot, copy, saved.blobs[i].root);
        }
    }
    if (status != SVL_NOT_FOUND && !held->label.save)
        ck_abort_msg("%s '%s' has no label", slot, copy);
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
    svl_backend opened = {0};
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

bool survey_holds(const struct slot_survey *slot, const struct held *save)
{
    for (int i = -1; i < slot->copy_count; i++) {
        const struct held *const held = i < 0 ? &slot->current : &slot->copies[i];
        if (held->label.save == save->label.save && !(held->damaged_parts & ~save->damaged_parts))
            return true;
    }
    return false;
}

/* A file is changed in place, as a bad disk would do it, so any hard link to it is damaged too. */
void damage_part(const char *slot, int part)
{
    const svl_address address = {"", slot, ""};
    svl_commit commit = {.expected = &commit.saved.head.id};
    assert_ok(backend()->read(backend()->self, &address, part_names[part], &commit.saved, &arena,
                              &error));
    const svl_blob *const blob = commit.saved.blobs;
    char path[200];
    snprintf(path, sizeof path, "saves/%s.save", slot);
    if (access(path, F_OK) != 0) {
        ((char *)blob->data)[blob->size - 1] ^= 0x20;
        assert_ok(backend()->write(backend()->self, &address, &commit, &error));
        return;
    }
    size_t size = 0;
    const char *const bytes = read_file(path, &size);
    char *const found = memmem(bytes, size, blob->data, blob->size);
    ck_assert_ptr_nonnull(found);
    found[blob->size - 1] ^= 0x20;
    write_bytes(path, bytes, size);
}

/* ---- Remembering the files ---- */

static struct remembered {
    char path[200];
    ino_t inode;
    char *data; /* NULL for a folder */
    size_t size;
} files[SLOT_COUNT * (MOST_COPIES + 8)];
static size_t file_count;

/* This does not use read_file, whose memory would pile up and make each fork slower. */
static int remember_file(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)walk;
    ck_assert_uint_lt(file_count, sizeof files / sizeof *files);
    struct remembered *const file = &files[file_count++];
    *file = (struct remembered){.inode = facts->st_ino, .size = (size_t)facts->st_size};
    snprintf(file->path, sizeof file->path, "%s", path);
    if (kind != FTW_F)
        return 0;
    FILE *const stream = fopen(path, "rb");
    file->data = malloc(file->size + 1);
    ck_assert(stream && file->data && fread(file->data, 1, file->size, stream) == file->size);
    return fclose(stream);
}

static int remove_file(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

void files_remember(void)
{
    while (file_count > 0)
        free(files[--file_count].data);
    nftw("saves", remember_file, 4, FTW_PHYS);
}

void files_restore(void)
{
    nftw("saves", remove_file, 4, FTW_DEPTH | FTW_PHYS);
    for (const struct remembered *file = files; file < files + file_count; file++) {
        const struct remembered *first = files;
        while (first->inode != file->inode)
            first++;
        if (!file->data)
            ck_assert_int_eq(mkdir(file->path, 0777), 0);
        else if (first < file)
            ck_assert_int_eq(link(first->path, file->path), 0);
        else
            write_bytes(file->path, file->data, file->size);
    }
}
