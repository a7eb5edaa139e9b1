/* Requires that every way to load a record comes to the same end. */
#ifndef TESTS_AGREEMENT_H
#define TESTS_AGREEMENT_H

#include <savelore/internal/tables.h>

/* Loads the record with generated code, with the converter's quick and exact programs, and with the
 * reference, and aborts if they differ. Returns the status, and gives the value if there is one. */
svl_status load_every_way(const svl_descriptor *descriptor, const svl_buffer *record, void **value,
                          svl_arena *arena);

#endif
