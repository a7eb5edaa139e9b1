/* Compressed records, from the library savelore-zstd. Include it as <savelore/zstd.h>: a game needs
 * neither libzstd's header of the same name nor any of its functions.
 *
 *     svl_format_serialize(svl_zstd_format(), &save_world_descriptor, &world, &bytes, &error);
 *     svl_format_deserialize(svl_zstd_format(), &save_world_descriptor, &world, data, size,
 *                            &arena, &error);
 *
 * A store takes the options `.compression = "zstd", .formats = {svl_zstd_format()}`. A build that
 * lacks this format reports a compressed record as SVL_NEWER. */
#ifndef SAVELORE_ZSTD_H
#define SAVELORE_ZSTD_H

#include "format.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The format "zstd". It saves a record plain if compressing would not shrink it, and loads both.
 *
 * Loading checks the checksum and the sizes before it allocates. It fails with SVL_TOO_LARGE if the
 * plain record would be over SVL_MAX_RECORD_BYTES, or over 64 MiB plus 32 times the stored size.
 * Saving never writes such a record.
 *
 * Each direction takes one block of the plain record's size from the buffer's allocator. libzstd
 * takes its working memory from malloc, and frees it before the call returns: up to about 1.3 MB to
 * compress, and 100 KB to decompress, whatever the bytes ask for. If it cannot get the former, the
 * record is saved plain. */
SVL_API const svl_format *svl_zstd_format(void);

#ifdef __cplusplus
}
#endif

#endif
