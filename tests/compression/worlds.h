/* Worlds and their records, which live in the fixture's arena. */
#ifndef TESTS_COMPRESSION_WORLDS_H
#define TESTS_COMPRESSION_WORLDS_H

#include <savelore/zstd.h>

#include "game.h"
#include "support/fixture.h"

/* The same count gives the same world. Each name takes 20 bytes, and is of the form that
 * "settler 0badf00d" has. */
game_world make_world(size_t names);

svl_buffer plain_record(const game_world *world);
svl_buffer compressed_record(const game_world *world);

/* A buffer that the arena owns, with a copy of the bytes. */
svl_buffer copy_of(const void *data, size_t size);

bool is_compressed(const void *data);

/* An envelope with a right checksum around any data, made from the format's description. */
svl_buffer forge_envelope(size_t plain_size, const void *data, size_t size);

/* An envelope whose zstd frame holds `plain` in one raw block, and asks for a window of that size.
 */
svl_buffer forge_with_window(svl_buffer plain, unsigned window_log);

#endif
