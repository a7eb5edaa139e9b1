/* Decides which tasks may overlap: those that have no owner in common. */
#ifndef SVL_STORE_QUEUE_TURNS_H
#define SVL_STORE_QUEUE_TURNS_H

#include "store/queue/task.h"

/* `{0}`, with an allocator in the table, has no tasks. */
typedef struct svl_turns {
    svl_table latest; /* each owner's last turn; it is empty once every task has ended */
    svl_tasks ready[SVL_LANE_COUNT]; /* tasks that wait for no other */
} svl_turns;

/* Makes room for a task. Returns false if it has to run alone, if only for lack of memory. */
bool svl_turns_reserve(svl_turns *turns, const svl_task *task);
void svl_turns_add(svl_turns *turns, svl_task *task);

/* Notes that a task has ended, which may make others ready. */
void svl_turns_end(svl_turns *turns, svl_task *task);

#endif
