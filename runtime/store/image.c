/* Between an image and the roots of a backend's save. */
#include "image.h"

#include "aside.h"

svl_image *svl_image_create(const svl_vault *vault)
{
    const svl_allocator allocator = vault->archive.allocator;
    svl_image *const image = (svl_image *)svl_object_create(allocator, sizeof *image);
    if (!image)
        return NULL;
    image->foreign.arena.allocator = allocator;
    image->roots =
        (svl_encoded *)svl_take_zeros(&image->arena, vault->schema.count, sizeof *image->roots);
    if (!image->roots) {
        svl_object_free(image);
        return NULL;
    }
    image->count = vault->schema.count;
    for (size_t i = 0; i < image->count; i++)
        image->roots[i].record = image->roots[i].text = svl_buffer_with(allocator);
    return image;
}

void svl_image_free(svl_image *image)
{
    if (!image)
        return;
    for (size_t i = 0; i < image->count; i++) {
        svl_buffer_free(&image->roots[i].record);
        svl_buffer_free(&image->roots[i].text);
    }
    svl_arena_free(&image->foreign.arena);
    svl_object_free(image);
}

static svl_status image_take_own(svl_encoded *root, const svl_descriptor *descriptor,
                                 const svl_vault *vault, const svl_blob *blob, svl_error *error)
{
    const svl_format *const format = svl_vault_format_of(vault, blob);
    if (svl_buffer_append(format ? &root->text : &root->record, blob->data, blob->size) != SVL_OK)
        return svl_out_of_memory(error);
    const svl_status status =
        format ? format->to_record(descriptor, blob->data, blob->size, &root->record, error)
               : svl_record_verify(blob->data, blob->size, error);
    /* Games get one status for all damage. JSON in a store without that format is none. */
    const bool is_json = blob->size > 0 && *(const char *)blob->data == '{';
    if (status == SVL_TRUNCATED || (status == SVL_NOT_A_RECORD && !is_json))
        return error ? svl_error_set(error, SVL_DAMAGED, "%s", error->message) : SVL_DAMAGED;
    return status;
}

/* One that is damaged fails the load, or it would go on to replace a good backup. */
static svl_status image_take_foreign(svl_foreign *foreign, const svl_vault *vault,
                                     const svl_blob *blob, svl_error *error)
{
    svl_blob *const kept = &foreign->blobs[foreign->count++];
    kept->root = svl_take_text(&foreign->arena, blob->root);
    kept->data = svl_take_bytes(&foreign->arena, blob->data, blob->size);
    kept->size = blob->size;
    return kept->root && kept->data ? svl_vault_check(vault, blob, error)
                                    : svl_out_of_memory(error);
}

static svl_status image_take(svl_image *image, const svl_vault *vault, const svl_saved *saved,
                             bool is_global, svl_error *error)
{
    svl_foreign *const foreign = &image->foreign;
    svl_status status = SVL_OK;
    image->id = saved->head.id;
    image->saved_at = saved->head.saved_at;
    svl_name_copy(image->group, saved->head.group);
    for (size_t i = 0; i < saved->count && status == SVL_OK; i++) {
        const svl_blob *const blob = &saved->blobs[i];
        const size_t index = svl_vault_find(vault, blob->root);
        if (svl_vault_stores(vault, index, is_global)) {
            status = image_take_own(&image->roots[index], vault->schema.roots[index].descriptor,
                                    vault, blob, error);
            svl_blame_root(error, status, blob->root);
            continue;
        }
        if (!foreign->blobs)
            foreign->blobs =
                (svl_blob *)svl_take_zeros(&foreign->arena, saved->count, sizeof *foreign->blobs);
        status = foreign->blobs ? image_take_foreign(foreign, vault, blob, error)
                                : svl_out_of_memory(error);
    }
    /* Only the backend may say that there is no save. */
    return status == SVL_NOT_FOUND ? SVL_FAILED : status;
}

svl_status svl_image_read(svl_image *image, svl_vault *vault, const char *owner, const char *copy,
                          const char *only, svl_error *error)
{
    svl_arena arena = svl_arena_with(vault->archive.allocator);
    svl_saved saved;
    svl_status status = svl_aside_read(&vault->archive, owner, copy, only, &saved, &arena, error);
    if (status == SVL_OK)
        status = image_take(image, vault, &saved, owner[0] == '\0', error);
    svl_arena_free(&arena);
    return status;
}

svl_status svl_image_format(svl_image *draft, const svl_vault *vault, svl_error *error)
{
    for (size_t i = 0; i < draft->count; i++) {
        svl_encoded *const root = &draft->roots[i];
        root->text.size = 0;
        if (!vault->format || !root->is_given || root->record.size == 0)
            continue;
        const svl_status status =
            vault->format->from_record(root->record.data, root->record.size, &root->text, error);
        if (status != SVL_OK)
            return svl_blame_root(error, status, vault->schema.roots[i].name);
    }
    return SVL_OK;
}

svl_blob svl_image_blob(const svl_image *image, const svl_vault *vault, size_t index)
{
    const svl_encoded *const root = &image->roots[index];
    const svl_buffer *const bytes = root->text.size > 0 ? &root->text : &root->record;
    const svl_blob blob = {vault->schema.roots[index].name, bytes->size > 0 ? bytes->data : NULL,
                           bytes->size};
    return blob;
}

svl_status svl_image_gather(const svl_image *base, const svl_image *draft,
                            const svl_foreign *foreign, const svl_vault *vault, svl_saved *saved,
                            svl_arena *arena, svl_error *error)
{
    svl_blob *const blobs =
        (svl_blob *)svl_take_zeros(arena, base->count + foreign->count, sizeof *blobs);
    if (!blobs)
        return svl_out_of_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < base->count; i++) {
        blobs[count] = svl_image_blob(draft && draft->roots[i].is_given ? draft : base, vault, i);
        count += blobs[count].data != NULL;
    }
    for (size_t i = 0; i < foreign->count; i++)
        blobs[count++] = foreign->blobs[i];
    const svl_saved gathered = {
        {base->id, base->saved_at, draft ? draft->group : base->group}, blobs, count};
    *saved = gathered;
    return SVL_OK;
}
