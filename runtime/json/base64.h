/* Base64, as RFC 4648 defines it, which is how JSON holds `bytes`. */
#ifndef SVL_JSON_BASE64_H
#define SVL_JSON_BASE64_H

#include <savelore/savelore.h>

/* Writes 4 characters for every 3 bytes or part of 3, with no NUL, and returns their count. */
size_t svl_base64_encode(const uint8_t *data, size_t size, char *text);

/* Decodes `*size` characters in place, and sets `*size` to the number of bytes. It also takes the
 * alphabet for URLs, line breaks, and text with no padding. Returns false if it is not base64. */
bool svl_base64_decode(uint8_t *text, size_t *size);

#endif
