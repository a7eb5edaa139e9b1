/* Memory for large saves. */
#ifndef SVL_OS_MEMORY_H
#define SVL_OS_MEMORY_H

#include <savelore/savelore.h>

/* Gives malloc and free. On Linux, a large block also asks for huge pages, since most of the time
 * that loading a large save takes is otherwise spent on page faults. */
svl_allocator svl_system_allocator(void);

#endif
