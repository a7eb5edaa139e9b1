/* The one step of reading that only the runtime takes. The rest are in generated.h. */
#ifndef SVL_CORE_CODEC_DECODER_H
#define SVL_CORE_CODEC_DECODER_H

#include <savelore/internal/generated.h>

/* Reads the count of an array or map whose items take `least` bytes or more, and allocates them. */
const uint8_t *svl_get_list(svl_decoder *decoder, const uint8_t *at, svl_array *list,
                            const svl_type *type, uint32_t least);

#endif
