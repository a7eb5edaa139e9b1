/* All that the model's store holds at one moment. Each save carries a label in its profile's name,
 * by which it is known wherever it is copied, and even when it is damaged. */
#ifndef TESTS_LOSSES_SURVEY_H
#define TESTS_LOSSES_SURVEY_H

#include "play.h"

enum {
    SLOT_COUNT = 3,
    MOST_COPIES = 64,
    LABEL_BYTES = 40
};

extern const char *const slot_names[SLOT_COUNT];

struct label {
    int save; /* unique; 0 for no save */
    int playthrough;
};

void label_spell(char text[LABEL_BYTES], struct label label);

/* All zeros if the bytes hold no label. */
struct label label_find(const void *data, size_t size);

struct held {
    char name[96];
    struct label label;
    bool is_damaged;
    int64_t saved_at;
};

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

/* Whether the current save or a copy is that save. */
bool survey_holds(const struct slot_survey *slot, int save);

/* Remembers the files in the folder saves, and puts them back as they were. */
void files_remember(void);
void files_restore(void);

#endif
