/* CRC-32C against its published vectors and its definition. This is a plain program, since it also
 * runs on the processors that Check is not built for. */
#include <string.h>

#include <savelore/internal/tables.h>

#include "../platforms/expect.h"

/* RFC 3720, appendix B.4, and the customary check value. */
static void test_published_vectors(void)
{
    static const uint8_t read_command[48] = {
        0x01, 0xC0, 0, 0, 0, 0, 0,    0, 0,    0, 0, 0,    0, 0, 0, 0,
        0x14, 0,    0, 0, 0, 0, 0x04, 0, 0,    0, 0, 0x14, 0, 0, 0, 0x18,
        0x28, 0,    0, 0, 0, 0, 0,    0, 0x02, 0, 0, 0,    0, 0, 0, 0};
    uint8_t bytes[32] = {0};
    EXPECT(svl_crc32c(0, bytes, sizeof bytes) == 0x8A9136AA);
    memset(bytes, 0xFF, sizeof bytes);
    EXPECT(svl_crc32c(0, bytes, sizeof bytes) == 0x62A8AB43);
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)i;
    EXPECT(svl_crc32c(0, bytes, sizeof bytes) == 0x46DD794E);
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(31 - i);
    EXPECT(svl_crc32c(0, bytes, sizeof bytes) == 0x113FDB5C);
    EXPECT(svl_crc32c(0, read_command, sizeof read_command) == 0xD9963A56);
    EXPECT(svl_crc32c(0, "123456789", 9) == 0xE3069283);
    EXPECT(svl_crc32c(0, NULL, 0) == 0);
}

static uint32_t add_byte_by_definition(uint32_t crc, uint8_t byte)
{
    crc = ~crc ^ byte;
    for (int bit = 0; bit < 8; bit++)
        crc = crc >> 1 ^ (crc & 1 ? 0x82F63B78 : 0);
    return ~crc;
}

/* The vectors are too short to reach the loops for long input. The bytes end where their allocation
 * does, so that ASan sees a read past them. */
static void test_size_and_alignment(size_t size, size_t offset, uint32_t *random)
{
    uint8_t *const memory = (uint8_t *)malloc(offset + size);
    EXPECT(memory != NULL);
    uint8_t *const bytes = memory + offset;
    uint32_t expected = 0;
    for (size_t i = 0; i < size; i++) {
        *random = *random * 1664525 + 1013904223;
        bytes[i] = (uint8_t)(*random >> 24);
        expected = add_byte_by_definition(expected, bytes[i]);
    }
    const size_t first = (*random >> 8) % size;
    EXPECT(svl_crc32c(0, bytes, size) == expected);
    EXPECT(svl_crc32c(svl_crc32c(0, bytes, first), bytes + first, size - first) == expected);
    free(memory);
}

int main(void)
{
    uint32_t random = 1;
    test_published_vectors();
    for (size_t size = 1; size <= 900; size++)
        for (size_t offset = 0; offset < 16; offset += 3)
            test_size_and_alignment(size, offset, &random);
    test_size_and_alignment(100003, 1, &random);
    return EXIT_SUCCESS;
}
