/* Each turn points to the owner's next, and a task counts the turns that it still waits for. */
#include "store/queue/turns.h"

bool svl_turns_reserve(svl_turns *turns, const svl_task *task)
{
    size_t count = 0;
    for (const svl_turn *turn = task->turns; turn; turn = turn->also)
        count++;
    return count > 0 && svl_table_reserve(&turns->latest, count);
}

void svl_turns_add(svl_turns *turns, svl_task *task)
{
    task->turns_awaited = 0;
    for (svl_turn *turn = task->turns; turn; turn = turn->also) {
        svl_turn *const earlier = (svl_turn *)svl_table_find(&turns->latest, turn->link.name);
        turn->task = task;
        turn->successor = NULL;
        if (earlier) {
            earlier->successor = turn;
            task->turns_awaited++;
            svl_table_remove(&turns->latest, &earlier->link);
        }
        svl_table_add(&turns->latest, &turn->link);
    }
    if (task->turns_awaited == 0)
        svl_tasks_append(&turns->ready[task->lane], task);
}

void svl_turns_end(svl_turns *turns, svl_task *task)
{
    for (svl_turn *turn = task->turns; turn; turn = turn->also) {
        svl_task *const later = turn->successor ? turn->successor->task : NULL;
        if (!later)
            svl_table_remove(&turns->latest, &turn->link);
        else if (--later->turns_awaited == 0)
            svl_tasks_append(&turns->ready[later->lane], later);
    }
}
