/* Mending finds a single changed byte from the CRC-32C that it spoils, and changes it back. */
#ifndef SAVES_MEND_H
#define SAVES_MEND_H

#include "support/pool.h"

/* The CRC-32C of any bytes that end in the CRC-32C of the others. */
#define CRC_WITH_OWN_CHECKSUM 0x48674BC7U

/* Bytes to be mended, and what is known of them. */
struct mending {
    const uint8_t *data;
    size_t size;
    uint32_t crc; /* the CRC-32C that the bytes should have */
    /* Whether the bytes can be read, whatever their checksum. */
    bool (*makes_sense)(const uint8_t *data, size_t size, const void *context);
    const void *context;
};

/* Returns a mended copy and sets `changed` to the byte's offset, or returns NULL. */
const uint8_t *mend_one_byte(struct pool *pool, struct mending mending, size_t *changed);

#endif
