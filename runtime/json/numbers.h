/* Numbers as text, the same in every locale and on every platform. */
#ifndef SVL_JSON_NUMBERS_H
#define SVL_JSON_NUMBERS_H

#include <savelore/savelore.h>

enum {
    SVL_NUMBER_TEXT = 32 /* room for any of them */
};

/* Both return the size, and add no NUL. A float is given by its bits. A finite one gets the fewest
 * digits that read back as it, and a point or an exponent; the others are JSON strings. */
size_t svl_int_spell(int64_t value, char *text);
size_t svl_float_spell(uint64_t bits, char *text);

/* The bits of a float that is not finite, from what its JSON string holds. */
bool svl_float_named(const char *name, uint64_t *bits);

#endif
