/* Folders under Emscripten, where a file is only in the page's memory until IndexedDB has it too.
 *
 * A page cannot always wait for IndexedDB. So the store gathers the changes of one call into a
 * batch, which is stored in the background, and gets a ticket by which to ask how that went. Each
 * owner's part of a batch is stored whole or not at all. A backend call that is outside any batch
 * waits for its own change, or fails if it cannot wait. */
#ifndef SVL_OS_BROWSER_H
#define SVL_OS_BROWSER_H

#include "os/file_system.h"

#ifdef __EMSCRIPTEN__

/* Returns the system for the file backend to use in place of `system`. NULL is lack of memory. */
const svl_system *svl_browser_wrap(const svl_system *system, svl_arena *arena);

/* Begins this thread's batch. A batch that is begun inside another is part of that one. */
void svl_browser_begin(void);

/* While watching, a save that is read joins the batch, which then succeeds only if IndexedDB has
 * that save too. Returns false, and does not watch, if the page has no IDBFS mount. */
bool svl_browser_watch(bool is_watching);

/* Ends the batch and starts to store it. Returns its ticket, or 0 if there is nothing to store. */
int svl_browser_end(void);

/* Returns false if the batch only checks files that IndexedDB is believed to have already. */
bool svl_browser_has_writes(int ticket);

/* Returns SVL_BUSY until IndexedDB has answered. Then it ends the ticket, and returns SVL_OK,
 * SVL_IO or SVL_CONFLICT. After a conflict, the folder has that owner's files from IndexedDB. */
svl_status svl_browser_poll(int ticket, svl_error *error);

/* Ends a ticket early. The batch is still stored. */
void svl_browser_forget(int ticket);

/* Lets the browser run for a moment. Returns false if this thread cannot do that. */
bool svl_browser_pause(void);

/* Reports that a call could not wait for IndexedDB, and returns SVL_BUSY. */
svl_status svl_browser_report_waiting(svl_error *error);

#else

static inline const svl_system *svl_browser_wrap(const svl_system *system, svl_arena *arena)
{
    (void)arena;
    return system;
}

#endif
#endif
