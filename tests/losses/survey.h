/* All that the model's store holds at one moment. A save's parts are its profile and the entries of
 * its paged root. Each part carries the label of the save that wrote it, so a save is known by its
 * newest label wherever it is copied, and even when it is damaged. */
#ifndef TESTS_LOSSES_SURVEY_H
#define TESTS_LOSSES_SURVEY_H

#include "play.h"

enum {
    SLOT_COUNT = 3,
    MOST_COPIES = 64,
    PROFILE = 0,
    FIRST_KEY = 1, /* an entry's key is its number among the parts */
    PART_COUNT = 6
};

extern const char *const slot_names[SLOT_COUNT];
extern const char *const part_names[PART_COUNT];

/* Whether the first entry is larger than the buffer that the file backend copies through. */
extern bool has_large_entry;

struct label {
    int save; /* unique; 0 for no save */
    int playthrough;
};

/* The text of one part, which lasts until the next call. */
const char *label_spell(struct label label, int part);

/* All zeros if the bytes hold no label. */
struct label label_find(const void *data, size_t size);

struct held {
    char name[96];
    struct label label;
    int writers[PART_COUNT]; /* the save that wrote each part, or 0 if it lacks that part */
    unsigned damaged_parts;  /* has the bit 1 << PART for each */
    bool is_compressed;      /* some part is */
};

static inline bool is_sound(const struct held *held)
{
    return held->label.save && !held->damaged_parts;
}

static inline bool is_damaged(const struct held *held, int part)
{
    return held->damaged_parts >> part & 1;
}

struct slot_survey {
    struct held current;
    struct held copies[MOST_COPIES];
    int copy_count;
};

struct survey {
    struct slot_survey slots[SLOT_COUNT];
};

void survey_take(struct survey *survey);

/* NULL if there is no such copy. */
const struct held *survey_find_copy(const struct slot_survey *slot, const char *name);

/* Whether the current save or a copy is that save, with no further damage. */
bool survey_holds(const struct slot_survey *slot, const struct held *save);

/* Changes the last byte of one part of a current save, behind the store's back. */
void damage_part(const char *slot, int part);

/* Remembers the folder saves, and puts it back as it was, with its hard links and empty folders. */
void files_remember(void);
void files_restore(void);

#endif
