/* The options with which a store opens. */
#ifndef SVL_STORE_SESSION_OPTIONS_H
#define SVL_STORE_SESSION_OPTIONS_H

#include "store/commit/context.h"

/* Checks the options and fills in their defaults. Sets `format` unless the format is binary. */
svl_status svl_options_complete(svl_store_options *options, const svl_format **format,
                                svl_error *error);

#endif
