/* Wraps the POSIX file system under Emscripten. Changes on IDBFS go to IndexedDB, changes on MEMFS
 * are refused since they cannot last, and any other mount, such as Node's, is left to POSIX. */
#include "os/browser.h"

#include "os/indexeddb.h"

#ifdef __EMSCRIPTEN__
#include <errno.h>
#include <stdio.h>

/* Only the main thread can reach the file system, so BROWSER_CALL runs JavaScript there. */
#ifdef __EMSCRIPTEN_PTHREADS__
#include <emscripten/threading.h>
#include <pthread.h>
#define BROWSER_THREAD pthread_self()
#define BROWSER_CALL(function, first, second)                                                     \
    emscripten_sync_run_in_main_runtime_thread(EM_FUNC_SIG_III, function, (int)(intptr_t)(first), \
                                               (int)(intptr_t)(second))
#else
#define BROWSER_THREAD 0
#define BROWSER_CALL(function, first, second) \
    function((int)(intptr_t)(first), (int)(intptr_t)(second))
#endif

/* ---- Batches ---- */

void svl_browser_begin(void)
{
    BROWSER_CALL(svl_js_begin, BROWSER_THREAD, 0);
}

bool svl_browser_watch(bool is_watching)
{
    return BROWSER_CALL(svl_js_watch, BROWSER_THREAD, is_watching) != 0;
}

int svl_browser_end(void)
{
    return BROWSER_CALL(svl_js_end, BROWSER_THREAD, false);
}

bool svl_browser_has_writes(int ticket)
{
    return BROWSER_CALL(svl_js_has_writes, ticket, 0) != 0;
}

void svl_browser_forget(int ticket)
{
    BROWSER_CALL(svl_js_forget, ticket, 0);
}

svl_status svl_browser_poll(int ticket, svl_error *error)
{
    char text[300] = "";
    const int result = BROWSER_CALL(svl_js_poll, ticket, text);
    if (result == BROWSER_WAITING)
        return SVL_BUSY;
    svl_browser_forget(ticket);
    if (result == BROWSER_FAILED)
        return svl_error_set(error, SVL_IO, "IndexedDB cannot store %s", text);
    if (result == BROWSER_CONFLICT)
        return svl_error_set(error, SVL_CONFLICT,
                             "IndexedDB has another version of %s, which stays: another tab has "
                             "saved, or this page did not load its saves with FS.syncfs(true)",
                             text);
    return SVL_OK;
}

bool svl_browser_pause(void)
{
#ifdef __EMSCRIPTEN_PTHREADS__
    if (!emscripten_is_main_runtime_thread()) {
        emscripten_thread_sleep(1);
        return true;
    }
#endif
    if (!emscripten_has_asyncify())
        return false;
    emscripten_sleep(1);
    return true;
}

svl_status svl_browser_report_waiting(svl_error *error)
{
    return svl_error_set(error, SVL_BUSY,
                         "IndexedDB is still storing this, and the call cannot wait for it: link "
                         "with -sASYNCIFY, or use autosaves, svl_save_async and svl_leave_async, "
                         "whose events come from a later svl_store_tick");
}

/* ---- The system ---- */

static int browser_mount_kind(const char *path)
{
    return BROWSER_CALL(svl_js_mount_kind, path, 0);
}

typedef char browser_path[32];

/* Locks and new files stay off an IDBFS mount. The game's own FS.syncfs(false) lists the mount and
 * reads the files later, so it would fail on one that has gone by then, or else store it. */
static const char *browser_redirect(const char *path, browser_path buffer)
{
    const int number = BROWSER_CALL(svl_js_working_number, path, 0);
    if (!number)
        return path;
    snprintf(buffer, sizeof(browser_path), "/tmp/savelore-%d", number);
    return buffer;
}

static svl_status browser_before_change(const char *path, svl_error *error)
{
    const int kind = browser_mount_kind(path);
    if (kind == BROWSER_MOUNT_MEMFS)
        return svl_error_set(error, SVL_IO,
                             "%.280s is on MEMFS, which is lost when the page or program ends: "
                             "mount IDBFS there (under Node.js, NODEFS), or use the location "
                             "'memory:' for saves that need not last",
                             path);
    if (kind == BROWSER_MOUNT_IDBFS)
        BROWSER_CALL(svl_js_note_change, BROWSER_THREAD, path);
    return SVL_OK;
}

static svl_status browser_open(void *user, const char *path, svl_file *file, uint64_t *size,
                               svl_error *error)
{
    browser_path buffer;
    BROWSER_CALL(svl_js_note_read, BROWSER_THREAD, path);
    return svl_system_native()->open(user, browser_redirect(path, buffer), file, size, error);
}

static svl_status browser_create(void *user, const char *path, svl_file *file, svl_error *error)
{
    browser_path buffer;
    const svl_status status = browser_before_change(path, error);
    if (status != SVL_OK)
        return status;
    return svl_system_native()->create(user, browser_redirect(path, buffer), file, error);
}

static svl_status browser_rename(void *user, const char *from, const char *to, svl_error *error)
{
    svl_status status = browser_before_change(from, error);
    if (status == SVL_OK)
        status = browser_before_change(to, error);
    if (status != SVL_OK)
        return status;
    if (browser_mount_kind(to) != BROWSER_MOUNT_IDBFS)
        return svl_system_native()->rename(user, from, to, error);
    browser_path buffer;
    const int code = BROWSER_CALL(svl_js_move, browser_redirect(from, buffer), to);
    errno = code < 0 ? EIO : code;
    return code == 0 ? SVL_OK : svl_system_failure(error, "replace", to);
}

static svl_status browser_remove(void *user, const char *path, svl_error *error)
{
    browser_path buffer;
    const svl_status status = browser_before_change(path, error);
    if (status != SVL_OK)
        return status;
    return svl_system_native()->remove(user, browser_redirect(path, buffer), error);
}

static svl_status browser_lock(void *user, const char *path, svl_file *file, svl_error *error)
{
    browser_path buffer;
    return svl_system_native()->lock(user, browser_redirect(path, buffer), file, error);
}

static void browser_unlock(void *user, const char *path, svl_file file)
{
    browser_path buffer;
    svl_system_native()->unlock(user, browser_redirect(path, buffer), file);
}

/* With ASYNCIFY, fsync on IDBFS is FS.syncfs(false), which deletes the saves that this page has not
 * loaded. So neither browser_sync nor browser_sync_folder calls it there. */
static svl_status browser_sync(void *user, const char *path, svl_file file, svl_error *error)
{
    if (browser_mount_kind(path) == BROWSER_MOUNT_IDBFS)
        return SVL_OK;
    return svl_system_native()->sync(user, path, file, error);
}

static svl_status browser_sync_folder(void *user, const char *path, svl_error *error)
{
    if (browser_mount_kind(path) != BROWSER_MOUNT_IDBFS)
        return svl_system_native()->sync_folder(user, path, error);
    const int ticket = BROWSER_CALL(svl_js_end, BROWSER_THREAD, true);
    if (!ticket)
        return SVL_OK;
    svl_status status;
    do
        status = svl_browser_poll(ticket, error);
    while (status == SVL_BUSY && svl_browser_pause());
    if (status != SVL_BUSY)
        return status;
    svl_browser_forget(ticket);
    return svl_browser_report_waiting(error);
}

const svl_system *svl_browser_wrap(const svl_system *system, svl_arena *arena)
{
    if (system != svl_system_native())
        return system;
    svl_system *const wrapped = (svl_system *)svl_arena_allocate(arena, sizeof *wrapped);
    if (!wrapped)
        return NULL;
    *wrapped = *system;
    wrapped->open = browser_open;
    wrapped->create = browser_create;
    wrapped->rename = browser_rename;
    wrapped->remove = browser_remove;
    wrapped->lock = browser_lock;
    wrapped->unlock = browser_unlock;
    wrapped->sync = browser_sync;
    wrapped->sync_folder = browser_sync_folder;
    /* Emscripten's file systems have no hard links, and IndexedDB stores each path by itself. */
    wrapped->link = NULL;
    return wrapped;
}
#endif
