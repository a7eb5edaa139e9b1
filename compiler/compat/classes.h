/* The part of a comparison that is about the fields of classes. */
#ifndef COMPAT_CLASSES_H
#define COMPAT_CLASSES_H

#include "compat/comparison.h"

/* Adds a finding for each change inside a type that is a class on both sides. */
void compare_class(const struct comparison *comparison, const struct pair *type);

#endif
