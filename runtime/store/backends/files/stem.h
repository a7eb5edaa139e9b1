/* A stem is the name of an owner, a copy or a namespace as a file's name spells it. */
#ifndef SVL_STORE_BACKENDS_FILES_STEM_H
#define SVL_STORE_BACKENDS_FILES_STEM_H

#include <stdbool.h>

/* The longest stem, which with its ending fits every file system's limit on a name. */
#define SVL_MAX_STEM_BYTES 120

typedef struct svl_stem {
    char text[SVL_MAX_STEM_BYTES + 1];
    bool shortened; /* it holds only the start of the name, and a hash */
} svl_stem;

/* Spells a name in ASCII that means the same file, and no other name's, on every OS. */
svl_stem svl_stem_of(const char *name);

/* Reads a file's name back into the name that it spells, or into the stem itself if that is
 * shortened. Returns false unless the file's name is a stem followed by `ending`. */
bool svl_stem_read(const char *file_name, const char *ending, svl_stem *name);

#endif
