/* The Savelore core: errors, memory and strings, and what games ask of records and migrations.
 *
 * The functions that save and load a game's own types are generated, and declared in the header
 * that `savelore generate` writes. The core has no global state: any thread may call it, as long
 * as no two use one arena, buffer or value at once, other than to read. Struct members that end in
 * an underscore are private. */
#ifndef SAVELORE_SAVELORE_H
#define SAVELORE_SAVELORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SVL_VERSION_MAJOR 1
#define SVL_VERSION_MINOR 1
#define SVL_VERSION_PATCH 0

/* Later releases may add members to svl_store_options, svl_backend and svl_format. A game sees them
 * only if all its files define SVL_API_LEVEL as high, and must then clear those structs first. */
#define SVL_NEWEST_API_LEVEL 2
#ifndef SVL_API_LEVEL
#define SVL_API_LEVEL 1
#elif SVL_API_LEVEL < 1 || SVL_API_LEVEL > SVL_NEWEST_API_LEVEL
#error "SVL_API_LEVEL must be from 1 to SVL_NEWEST_API_LEVEL"
#endif

#ifndef SVL_API
#if defined(_WIN32) && defined(SVL_BUILDING_SHARED)
#define SVL_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SVL_API __attribute__((visibility("default")))
#else
#define SVL_API
#endif
#endif

/* A game may have left `#pragma pack(1)` in force, or be compiled with /Zp. The library's structs
 * must keep their usual layout, which a limit of 8 gives. clang-cl would ignore a higher one. */
#pragma pack(push, 8)
#ifdef __cplusplus
extern "C" {
#endif

/* ---- Limits. Loading refuses a record past one of these, and so does saving. ---- */

/* How many classes, structs, tuples, arrays, maps and options may be inside one another. */
#define SVL_MAX_DEPTH 512
/* The size of a whole record, and of the layout in it. */
#define SVL_MAX_RECORD_BYTES 0x40000000U
#define SVL_MAX_LAYOUT_BYTES 0x800000U

/* ---- Errors ---- */

typedef enum svl_status {
    SVL_OK = 0,
    SVL_RESET = 1,        /* only from a migration hook or step: start this instance afresh */
    SVL_NO_MEMORY = 2,    /* the allocator failed, or a fixed buffer is full */
    SVL_INVALID = 3,      /* an argument or value is wrong, such as an index past the end */
    SVL_NOT_A_RECORD = 4, /* the bytes are empty, or some other kind of file */
    SVL_TRUNCATED = 5,    /* the record's end is missing */
    SVL_DAMAGED = 6,      /* the checksum is wrong, or the bytes contradict their layout */
    SVL_NEWER = 7,        /* written by a newer version than this one can, or may, read */
    SVL_WRONG_TYPE = 8,   /* a sound record of another type */
    SVL_MISMATCH = 9,     /* a field has another type, or is missing and has no default */
    SVL_TOO_LARGE = 10,   /* past a limit on size or memory */
    SVL_TOO_DEEP = 11,    /* past SVL_MAX_DEPTH */
    SVL_FAILED = 12,      /* for a game's hooks to return when nothing else fits */
    SVL_NOT_FOUND = 13,   /* it definitely does not exist */
    SVL_BUSY = 14,        /* another process or server holds it; try again later */
    SVL_CONFLICT = 15,    /* what is stored changed since it was loaded */
    SVL_IO = 16,          /* the disk, database or network failed */
    SVL_STATUS_WIDTH_ = 0x7fffffff
} svl_status;

/* Why a call failed. Every `svl_error *` parameter may be NULL, and is written only on failure. */
typedef struct svl_error {
    svl_status status;
    char path[252];    /* where in the value, such as "Pets[3].Name"; empty for the whole */
    char message[512]; /* the cause, in English */
} svl_error;

/* A few words for a status, such as "out of memory". Never NULL. */
SVL_API const char *svl_status_text(svl_status status);

/* Fills `error` with a printf-style message and an empty path, and returns `status`. For migration
 * hooks, backends and formats. */
#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((format(printf, 3, 4)))
#endif
SVL_API svl_status
svl_error_set(svl_error *error, svl_status status, const char *format, ...);

/* ---- Memory ---- */

/* Where arenas and buffers get memory. All zeros means malloc and free. `allocate` returns memory
 * aligned to 8 bytes or more, or NULL. */
typedef struct svl_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} svl_allocator;

/* Owns all that values point to, and frees it in one step. `{0}` is an empty arena. To supply the
 * memory yourself, set `allocator` before its first use. An arena may be moved by assignment.
 *
 * An edit never frees what it replaces. To keep a long-lived value's memory bounded, now and then
 * `_copy` it into a new arena and free the old one. svl_arena_size tells when that pays. */
typedef struct svl_arena {
    svl_allocator allocator;
    unsigned char *next_;
    unsigned char *end_;
    struct svl_block *blocks_;
    struct svl_layout *layouts_;
} svl_arena;

/* An arena inside `size` bytes of the caller's memory. It never allocates: once it is full, calls
 * fail with SVL_NO_MEMORY. */
SVL_API svl_arena svl_arena_fixed(void *memory, size_t size);

/* Returns `size` bytes that are aligned to 8 and not cleared, or NULL for lack of memory. */
SVL_API void *svl_arena_allocate(svl_arena *arena, size_t size);

/* The bytes taken from the arena so far, those that edits left behind included. */
SVL_API size_t svl_arena_size(const svl_arena *arena);

/* Both end the life of every value in the arena and leave it ready for use. `reset` keeps the
 * largest block of memory for the next values; `free` returns it all. */
SVL_API void svl_arena_reset(svl_arena *arena);
SVL_API void svl_arena_free(svl_arena *arena);

/* Bytes that a call produced. `{0}` is an empty buffer. A call replaces what it holds and reuses
 * its memory. */
typedef struct svl_buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
    svl_allocator allocator;
} svl_buffer;

/* Adds bytes, which must lie outside the buffer, at the end. Fails only for lack of memory. */
SVL_API svl_status svl_buffer_append(svl_buffer *buffer, const void *data, size_t size);

/* Returns the memory and leaves an empty buffer with the same allocator. */
SVL_API void svl_buffer_free(svl_buffer *buffer);

/* ---- Strings ---- */

/* Any bytes. The library puts a NUL after them, which `size` does not count. */
typedef struct svl_string {
    char *data;
    size_t size;
} svl_string;

/* Both copy the text into the arena, and fail only for lack of memory. */
SVL_API svl_status svl_string_set(svl_string *string, const char *text, svl_arena *arena);
SVL_API svl_status svl_string_set_bytes(svl_string *string, const void *data, size_t size,
                                        svl_arena *arena);

/* Borrows `text` without copying it, as a key to look up or a value to `_copy`. */
SVL_API svl_string svl_string_view(const char *text);

SVL_API bool svl_string_equal(svl_string a, svl_string b);

/* ---- Records ---- */

/* Names one generated class, struct or root to a function that takes any: pass
 * `&PREFIX_type_descriptor`. */
typedef struct svl_descriptor svl_descriptor;

/* All the roots of a schema, for the store: pass `&PREFIX_schema`. */
typedef struct svl_schema svl_schema;

/* The fields of a loaded instance that this build does not know, kept to be saved again. */
typedef struct svl_unknown svl_unknown;

/* How the build that last wrote a record relates to this one, judged by the fields, enum values
 * and versions that each declares for the record's type. */
typedef enum svl_age {
    SVL_AGE_SAME = 0,
    SVL_AGE_OLDER = 1,    /* this build declares something more */
    SVL_AGE_NEWER = 2,    /* the writer declared something more: this build is a rollback */
    SVL_AGE_DIVERGED = 3, /* each has something more, as on two branches: OLDER | NEWER */
    SVL_AGE_WIDTH_ = 0x7fffffff
} svl_age;

/* Checks the record and compares its writer with this build. `arena` lends working memory. */
SVL_API svl_status svl_record_age(const svl_descriptor *descriptor, const void *data, size_t size,
                                  svl_age *age, svl_arena *arena, svl_error *error);

/* For development builds: loads as `_deserialize` does, but also a record from an unpublished build
 * whose fields had other types. It converts what `@moved` could, and gives the rest their defaults.
 * `changes` gets a line for each path that it changed, such as "Pets[3].Age: was int and is now
 * float; converted". That text has a NUL after it, which its size does not count. */
SVL_API svl_status svl_lenient_deserialize(const svl_descriptor *descriptor, void *value,
                                           const void *data, size_t size, svl_buffer *changes,
                                           svl_arena *arena, svl_error *error);

/* ---- Migration ---- */

/* Whether a value holds an instance whose Version is below, or above, this build's. One that is
 * still behind after `_migrate` had no hook. One that is ahead was migrated by a newer build. If
 * there is one, `first` gets its path and a message; it may be NULL. */
SVL_API bool svl_version_is_behind(const svl_descriptor *descriptor, const void *value,
                                   svl_error *first);
SVL_API bool svl_version_is_ahead(const svl_descriptor *descriptor, const void *value,
                                  svl_error *first);

/* What a migration hook or step is told. It is valid until that returns. */
typedef struct svl_migration {
    int64_t from;     /* the instance's stored version */
    int64_t to;       /* the version that the instance gets when this call succeeds */
    void *user;       /* as passed to `_migrate` */
    svl_arena *arena; /* for anything the hook adds to the instance */
    svl_error *error; /* never NULL; to fill with svl_error_set before failing */
    struct svl_retired *retired_;
} svl_migration;

/* Read a retired field of the instance that is being migrated, by its stored name. The result is
 * SVL_NOT_FOUND if the save did not hold it, and SVL_MISMATCH if it held another type; either way
 * `value` stays as it was and `migration->error` says so. The first four also take the
 * sized types that widen to theirs. svl_retired_read takes any class, struct or union: `value`
 * points to one of the descriptor's type, and is given it fully migrated.
 *
 * Any other failure, such as SVL_NO_MEMORY, fails the migration, whatever the hook returns. */
SVL_API svl_status svl_retired_int(const svl_migration *migration, const char *field,
                                   int64_t *value);
SVL_API svl_status svl_retired_float(const svl_migration *migration, const char *field,
                                     double *value);
SVL_API svl_status svl_retired_logic(const svl_migration *migration, const char *field,
                                     bool *value);
SVL_API svl_status svl_retired_string(const svl_migration *migration, const char *field,
                                      svl_string *value);
SVL_API svl_status svl_retired_read(const svl_migration *migration, const char *field,
                                    const svl_descriptor *descriptor, void *value);

/* Removes a retired field from the instance, so that it is not saved again, and returns whether the
 * instance held it. After a rollback, the older build will see the field's default. */
SVL_API bool svl_retired_drop(const svl_migration *migration, const char *field);

#ifdef __cplusplus
}
#endif
#pragma pack(pop)

#endif
