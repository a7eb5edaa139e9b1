/* A tool that knows only version 1.0's kinds walks and copies records with sized types and unions.
 * Its argument is the folder sized-and-unions. It prints each field of a record on a line. */
#include <savelore/format.h>
#include <string.h>

#include "show.h"

static svl_arena arena;

static void copy_leaf(svl_reader *reader, svl_writer *writer, svl_kind kind)
{
    int64_t number;
    double real;
    uint32_t letter;
    const char *data;
    size_t size;
    if (kind == SVL_KIND_INT) {
        MUST(svl_read_int(reader, &number));
        MUST(svl_write_int(writer, number));
        printf("%lld", (long long)number);
    } else if (kind == SVL_KIND_FLOAT) {
        MUST(svl_read_float(reader, &real));
        MUST(svl_write_float(writer, &real));
        printf("%g", real);
    } else if (kind == SVL_KIND_STRING) {
        MUST(svl_read_string(reader, &data, &size));
        MUST(svl_write_string(writer, data, size));
        for (size_t i = 0; i < size; i++)
            printf("%02x", (unsigned)(uint8_t)data[i]);
    } else {
        MUST(svl_read_char(reader, &letter));
        MUST(svl_write_char(writer, letter));
        printf("%lx", (unsigned long)letter);
    }
}

static void copy_value(svl_reader *reader, svl_writer *writer, int depth)
{
    const svl_next next = svl_reader_peek(reader);
    if (next.field) {
        MUST(svl_write_field(writer, next.field));
        printf("%s=", next.field);
    }
    MUST(svl_writer_peek(writer).kind == next.kind ? SVL_OK : SVL_MISMATCH);
    printf("%d:%s", (int)next.kind, next.type_name ? next.type_name : "");
    if (next.kind < SVL_KIND_OPTION) {
        copy_leaf(reader, writer, next.kind);
        return;
    }
    MUST(svl_read_enter(reader, NULL));
    MUST(svl_write_enter(writer));
    if (svl_reader_shape(reader) != 0)
        MUST(svl_write_shape(writer, svl_reader_shape(reader)));
    if (next.kind == SVL_KIND_MAP)
        printf("key %d", (int)next.key_kind);
    putchar('(');
    for (int i = 0; svl_reader_peek(reader).kind != SVL_KIND_END; i++) {
        printf("%s", depth == 0 ? "\n  " : i > 0 ? " " : "");
        copy_value(reader, writer, depth + 1);
    }
    putchar(')');
    MUST(svl_read_leave(reader));
    MUST(svl_write_leave(writer));
}

static void copy_record(const char *folder, const char *name)
{
    static uint8_t record[8192];
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *const file = fopen(path, "rb");
    if (!file)
        exit(EXIT_FAILURE);
    const size_t size = fread(record, 1, sizeof record, file);
    fclose(file);

    svl_buffer copy = {0};
    svl_reader *reader;
    svl_writer *writer;
    MUST(svl_reader_open(&reader, record, size, &arena, &error));
    MUST(svl_writer_open(&writer, NULL, svl_reader_layout(reader), &copy, &arena, &error));
    copy_value(reader, writer, 0);
    MUST(svl_writer_finish(writer));
    putchar('\n');
    SHOW(copy.size == size && memcmp(copy.data, record, size) == 0);
    svl_buffer_free(&copy);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return EXIT_FAILURE;
    copy_record(argv[1], "late.save");
    copy_record(argv[1], "carried.save");
    svl_arena_free(&arena);
    return 0;
}
