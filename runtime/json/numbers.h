/* Numbers as text, the same in every locale and on every platform. */
#ifndef SVL_JSON_NUMBERS_H
#define SVL_JSON_NUMBERS_H

#include <savelore/savelore.h>

enum {
    SVL_NUMBER_TEXT = 32 /* bytes enough for the text of any number */
};

/* These write a number as JSON, add no NUL, and return the size. A float is given by its bits, and
 * a float32 by those of the same number as a float. A finite one gets the fewest digits that read
 * back as it, and a point or an exponent. Infinities and NaNs become JSON strings. */
size_t svl_int_spell(int64_t value, char *text);
size_t svl_uint64_spell(uint64_t value, char *text);
size_t svl_float_spell(uint64_t bits, char *text);
size_t svl_float32_spell(uint64_t bits, char *text);

/* Writes the fewest digits of a finite float, with no sign and no NUL, and returns their count. The
 * decimal point belongs `*point` places after the start of the digits. */
int svl_float_digits(uint64_t bits, char *digits, int *point);

/* Reads a name such as `-Inf` or `NaN`. Returns false if no float has that name. */
bool svl_float_named(const char *name, uint64_t *bits);

#endif
