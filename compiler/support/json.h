/* JSON output through jansson. Given UTF-8, it fails only for lack of memory, so these exit on a
 * NULL value. Each takes over the value's reference. */
#ifndef SUPPORT_JSON_H
#define SUPPORT_JSON_H

#include <jansson.h>

#include "support/text.h"

void json_push(json_t *array, json_t *value);

/* Indented, with a newline at the end. */
void json_print(struct text *out, json_t *value);

#endif
