/* A save format of one value a line, written on Savelore's public API alone. */
#ifndef OUTLINE_H
#define OUTLINE_H

#include <savelore/format.h>

extern const svl_format outline_format;

#endif
