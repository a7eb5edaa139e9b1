/* Records made by hand. */
#include "records.h"

#include <stdlib.h>
#include <string.h>

void add_repeated(svl_buffer *bytes, const void *data, size_t size, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (svl_buffer_append(bytes, data, size) != SVL_OK)
            abort();
}

void add_number(svl_buffer *bytes, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = (uint8_t)(number >> 8 * i);
        add_repeated(bytes, &byte, 1, 1);
    }
}

void mend_checksum(uint8_t *record, size_t size)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i + 4 < size; i++) {
        crc ^= record[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1) * 0x82F63B78U;
    }
    for (size_t i = 0; size >= 4 && i < 4; i++)
        record[size - 4 + i] = (uint8_t)(~crc >> 8 * i);
}

void forge_record(svl_buffer *record, const char *layout, const void *payload, size_t size)
{
    record->size = 0;
    add_repeated(record, "\x89SVL\1\0\0\0", 8, 1);
    add_number(record, strlen(layout), 4);
    add_repeated(record, layout, strlen(layout), 1);
    add_number(record, size, 4);
    add_repeated(record, payload, size, 1);
    add_number(record, 0, 4);
    mend_checksum(record->data, record->size);
}
