/* Works out limits and record prefixes ahead of time.
 *
 * A layout names every type that its own can hold, so spelling each one out would make the output
 * quadratic in the schema. Only short ones are, and those of roots, which are what games save. */
#include "lower/descriptors.h"

#include <string.h>

#include "core/record/frame.h"

enum {
    LONGEST_SPELLED = 2 << 10,
    LONGEST_SPELLED_FOR_ROOT = 64 << 10,
};

/* Returns false if the layout is longer than `limit`. */
static bool spell_prefix(struct pool *pool, svl_descriptor *descriptor, size_t limit,
                         svl_arena *scratch)
{
    svl_arena_reset(scratch);
    svl_printer printer = svl_printer_new(scratch);
    svl_closure closure = {0};
    const svl_status status =
        svl_print_layout(&printer, descriptor->type, limit, &closure, scratch);
    if (status == SVL_NO_MEMORY)
        exit_out_of_memory();
    if (status == SVL_OK && printer.text.size <= LONGEST_SPELLED_FOR_ROOT) {
        const size_t size = SVL_HEADER_BYTES + printer.text.size;
        uint8_t *const prefix = pool_allocate(pool, size, 1);
        svl_frame_header(prefix, printer.text.size);
        memcpy(prefix + SVL_HEADER_BYTES, printer.text.data, printer.text.size);
        descriptor->prefix = (const char *)prefix;
        descriptor->prefix_size = (uint32_t)size;
        descriptor->prefix_crc = svl_crc32c(0, prefix, size);
    }
    return status == SVL_OK;
}

static uint32_t clamp_limit(size_t bytes)
{
    return bytes < SVL_MAX_RECORD_BYTES ? (uint32_t)bytes : SVL_MAX_RECORD_BYTES;
}

void make_descriptors(struct lowered *lowered, struct report *report)
{
    svl_arena scratch = {0};
    for (size_t i = 0; i < lowered->node_count; i++) {
        struct lowered_type *const node = lowered->nodes[i];
        const size_t limit = node->is_root ? SVL_MAX_LAYOUT_BYTES : LONGEST_SPELLED;
        node->descriptor.type = &node->table;
        if ((node->is_root || node_is_object(node)) &&
            !spell_prefix(report->pool, &node->descriptor, limit, &scratch) && node->is_root)
            report_error(report, node->location,
                         "the names in a record of this type take more than the limit of %u MiB",
                         SVL_MAX_LAYOUT_BYTES >> 20)
                ->help = "divide its data among several roots";
    }
    svl_arena_free(&scratch);

    /* A type that several roots hold has the largest of their limits. */
    for (size_t i = 0; i < lowered->root_count; i++) {
        struct lowered_root *const root = &lowered->roots[i];
        svl_descriptor *const shared = &root->node->descriptor;
        root->descriptor = *shared;
        root->descriptor.limit = clamp_limit(root->root->record_bytes);
        if (!root->root->is_session && root->descriptor.limit > shared->limit)
            shared->limit = root->descriptor.limit;
    }
    for (size_t i = 0; i < lowered->node_count; i++)
        if (lowered->nodes[i]->descriptor.limit == 0)
            lowered->nodes[i]->descriptor.limit = clamp_limit(lowered->schema->record_bytes);
}
