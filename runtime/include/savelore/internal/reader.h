/* Not for games: what savelore-json needs of the reader beyond its public steps. */
#ifndef SAVELORE_INTERNAL_READER_H
#define SAVELORE_INTERNAL_READER_H

#include "../format.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Goes back to the first member of the value that was last entered, after a look at its keys. */
SVL_API void svl_reader_rewind(svl_reader *reader);

#ifdef __cplusplus
}
#endif

#endif
