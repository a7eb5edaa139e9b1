/* Completes a class or struct whose fields were written by name, in any order, some left out. */
#ifndef SVL_CORE_STREAM_INSTANCE_H
#define SVL_CORE_STREAM_INSTANCE_H

#include "core/stream/writer.h"

/* Completes the class or struct that was last entered. The error's path starts inside it. */
svl_status svl_instance_finish(svl_writer *writer);

#endif
