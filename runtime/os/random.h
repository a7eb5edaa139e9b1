/* The system's random numbers. */
#ifndef SVL_OS_RANDOM_H
#define SVL_OS_RANDOM_H

#include <savelore/backend.h>

/* Fills the id with 128 random bits. */
svl_status svl_id_make(svl_id *id, svl_error *error);

#endif
