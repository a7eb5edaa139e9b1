/* Records made by hand from the format's description, with none of the runtime's code. */
#ifndef TESTS_RECORDS_H
#define TESTS_RECORDS_H

#include <savelore/savelore.h>

/* Adds a little-endian number of `size` bytes. */
void add_number(svl_buffer *bytes, uint64_t number, size_t size);

/* Adds `count` times the same `size` bytes. */
void add_repeated(svl_buffer *bytes, const void *data, size_t size, size_t count);

/* Replaces what `record` holds with a record that has a right checksum, whatever is in it. */
void forge_record(svl_buffer *record, const char *layout, const void *payload, size_t size);

/* Makes the last four bytes the checksum of the others. */
void mend_checksum(uint8_t *record, size_t size);

#endif
