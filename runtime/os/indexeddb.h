/* The JavaScript half of browser.c, which alone includes it. It copies changed saves from an IDBFS
 * mount to that mount's database, as entries that FS.syncfs(true) loads.
 *
 * FS.syncfs(false) cannot do this job. It deletes and overwrites whatever this page has not loaded,
 * passes over a file whose time is the same to the millisecond, takes a failed request for a
 * success, and never calls back when the quota aborts its transaction.
 *
 * Module.savelore holds the page's state:
 *
 *     batches    for each thread, the files that its open batch has noted
 *     owners     for each owner, the versions of its files that IndexedDB may still lack
 *     tickets    the result of each batch that has ended, until C takes it
 *     working    the number of each lock or new file, by the path that the backend gives it
 *
 * The functions that C calls take two ints, so that any thread can have the main one run them. The
 * others take and return JavaScript values, whatever their C types say. None uses destructuring,
 * which the optimizer of Emscripten 3.1.6 turns into a syntax error. */
#ifndef SVL_OS_INDEXEDDB_H
#define SVL_OS_INDEXEDDB_H

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

/* What svl_js_mount_kind returns. */
enum {
    BROWSER_MOUNT_OTHER = 0,
    BROWSER_MOUNT_MEMFS = 1,
    BROWSER_MOUNT_IDBFS = 2
};

/* What svl_js_poll returns. */
enum {
    BROWSER_WAITING = 0,
    BROWSER_STORED = 1,
    BROWSER_FAILED = 2,
    BROWSER_CONFLICT = 3
};

/* clang-format off */

/* ---- Files ---- */

EM_JS(int, svl_js_page, (void), {
    if (!Module["savelore"]) {
        Module["savelore"] = {
            batches: new Map(),
            owners: new Map(),
            tickets: new Map(),
            working: new Map(),
            serial: 0
        };
    }
    return Module["savelore"];
})

/* Finds the mount of a path that need not exist, and spells the path as IDBFS does in its keys. */
EM_JS(int, svl_js_locate, (int path), {
    try {
        const node = FS.lookupPath(path, {follow: true}).node;
        return {mount: node.mount, path: node.mount ? FS.getPath(node) : path};
    } catch (error) {
        const cut = path.lastIndexOf("/");
        if (cut < 0 || path === "/")
            return {mount: null, path: path};
        const parent = svl_js_locate(path.slice(0, cut) || "/");
        return {mount: parent.mount, path: PATH.join2(parent.path, path.slice(cut + 1))};
    }
})

EM_JS(int, svl_js_mount_kind, (int path, int unused), {
    const mount = svl_js_locate(UTF8ToString(path)).mount;
    if (!mount)
        return 0;
    return mount.type === FS.filesystems["MEMFS"] ? 1 : mount.type.getDB ? 2 : 0;
})

/* Reads a file as an entry, which is what IDBFS stores for it. Returns null if there is no file. */
EM_JS(int, svl_js_read, (int path), {
    const found = FS.analyzePath(path);
    if (!found.exists || !FS.isFile(found.object.mode))
        return null;
    return {
        "timestamp": FS.stat(path).mtime,
        "mode": found.object.mode,
        "contents": FS.readFile(path)
    };
})

/* Makes a file match an entry, or removes it for null. */
EM_JS(void, svl_js_write, (int path, int entry), {
    if (entry) {
        FS.mkdirTree(PATH.dirname(path));
        FS.writeFile(path, entry["contents"]);
        FS.utime(path, entry["timestamp"].getTime(), entry["timestamp"].getTime());
    } else if (FS.analyzePath(path).exists) {
        FS.unlink(path);
    }
})

/* Names one version of a save. The first 28 bytes of its file end with the commit's unique id. */
EM_JS(int, svl_js_version, (int entry), {
    const contents = entry && entry["contents"];
    return contents ? contents.length + ":" + contents.slice(0, 28).join() : "";
})

/* Finds the state of the owner that a file belongs to. Its `pending` maps a path to the entry to
 * store, and to the versions that this page has seen there, the only ones that it may replace. */
EM_JS(int, svl_js_owner, (int found), {
    const owners = svl_js_page().owners;
    const folder = PATH.dirname(found.path);
    const isCopy = folder.endsWith(".copies") && folder !== found.mount.mountpoint;
    const stem = isCopy ? folder.slice(0, -".copies".length) : found.path.slice(0, -".save".length);
    if (!owners.has(stem)) {
        owners.set(stem, {
            current: stem + ".save",
            copies: stem + ".copies",
            pending: new Map(),
            lastFlush: Promise.resolve(),
            conflicts: 0,
            hasFailed: false
        });
    }
    const owner = owners.get(stem);
    owner.mount = found.mount;
    return owner;
})

/* Numbers a lock or a new file that is meant for an IDBFS mount. Returns 0 for any other path. */
EM_JS(int, svl_js_working_number, (int path, int unused), {
    const found = svl_js_locate(UTF8ToString(path));
    const working = svl_js_page().working;
    if (!found.mount || !found.mount.type.getDB ||
        ![".new", ".lock", ".busy"].some((ending) => found.path.endsWith(ending)))
        return 0;
    if (!working.has(found.path))
        working.set(found.path, working.size + 1);
    return working.get(found.path);
})

/* Moves a new file onto the mount. Nothing else runs meanwhile, so this is one step to the rest of
 * the page. Returns 0, or an error number. */
EM_JS(int, svl_js_move, (int from, int to), {
    try {
        const path = svl_js_locate(UTF8ToString(to)).path;
        const entry = svl_js_read(UTF8ToString(from));
        FS.unlink(UTF8ToString(from));
        /* A reader that has the old file open keeps it. */
        svl_js_write(path, null);
        FS.writeFile(path, entry["contents"], {canOwn: true});
        FS.chmod(path, entry["mode"]);
        /* The game's own sync may store this version while an earlier one is still pending. */
        const change = svl_js_owner(svl_js_locate(path)).pending.get(path);
        if (change)
            change.seen.add(svl_js_version(entry));
        return 0;
    } catch (error) {
        return error.errno || -1;
    }
})

/* ---- Transactions ---- */

EM_JS(int, svl_js_result, (int request), {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
})

/* Stores one file over the entry `old`, with the folders that FS.syncfs(true) needs to load it. */
EM_JS(int, svl_js_put, (int store, int mount, int path, int entry, int old), {
    return (async () => {
        /* Another tab's FS.syncfs(true) loads a file only if its time differs. */
        if (old && old["timestamp"] >= entry["timestamp"])
            entry["timestamp"] = new Date(old["timestamp"].getTime() + 1);
        store.put(entry, path);
        let folder = PATH.dirname(path);
        for (; folder.length > mount.mountpoint.length; folder = PATH.dirname(folder))
            if (!await svl_js_result(store.count(folder)))
                store.put({"timestamp": entry["timestamp"], "mode": 0o40777}, folder);
    })();
})

/* Stores an owner's changes, and resolves to null. If IndexedDB has a version that this page has
 * not seen, it stores only conflict copies, and resolves to the owner's entries there. */
EM_JS(int, svl_js_transact, (int store, int owner, int changes), {
    return (async () => {
        const copies = IDBKeyRange.bound(owner.copies + "/", owner.copies + "0", false, true);
        const stored = new Map();
        let isStale = false;
        for (const path of changes.keys()) {
            const change = changes.get(path);
            const old = await svl_js_result(store.get(path));
            stored.set(path, old);
            isStale = isStale || (old && !change.seen.has(svl_js_version(old)));
        }
        for (const path of changes.keys()) {
            const change = changes.get(path);
            const old = stored.get(path);
            if ((old && !change.isWrite) ||
                (isStale && !path.startsWith(owner.copies + "/@conflict-")))
                continue;
            if (change.entry)
                await svl_js_put(store, owner.mount, path, change.entry, old);
            else if (old)
                store.delete(path);
        }
        const paths = await svl_js_result(store.getAllKeys(copies));
        if (paths.length === 0)
            store.delete(owner.copies);
        if (!isStale)
            return null;
        const entries = new Map();
        for (const path of [owner.current].concat(paths))
            entries.set(path, await svl_js_result(store.get(path)));
        return entries;
    })();
})

/* Runs svl_js_transact, and resolves once the browser has all of it on disk. */
EM_JS(int, svl_js_commit, (int owner, int changes), {
    const idbfs = owner.mount.type;
    const name = owner.mount.mountpoint;
    const opened = new Promise((resolve, reject) => idbfs.getDB(name, (error, database) =>
        database ? resolve(database) : reject(error || "the database cannot be opened")));
    return opened.then((database) => new Promise((resolve, reject) => {
        let transaction;
        try {
            transaction =
                database.transaction(idbfs.DB_STORE_NAME, "readwrite", {"durability": "strict"});
        } catch (error) {
            /* Clearing the site's data closes the connection, so the next try makes a new one. */
            delete idbfs.dbs[name];
            throw error;
        }
        const work = svl_js_transact(transaction.objectStore(idbfs.DB_STORE_NAME), owner, changes);
        transaction.oncomplete = () => resolve(work);
        transaction.onabort = () => reject(transaction.error || "the transaction was aborted");
        work.catch((error) => {
            reject(transaction.error || error);
            if (!transaction.error)
                transaction.abort();
        }).catch(reject);
    }));
})

/* Takes IndexedDB's side of a conflict into the mount. The game's side is still in its memory. */
EM_JS(void, svl_js_accept_stored, (int owner, int entries), {
    for (const path of Array.from(owner.pending.keys())) {
        const change = owner.pending.get(path);
        if (path.startsWith(owner.copies + "/@conflict-")) {
            entries.delete(path);
            continue;
        }
        owner.pending.delete(path);
        if (change.isWrite && !entries.has(path))
            entries.set(path, null);
    }
    entries.forEach((entry, path) => svl_js_write(path, entry));
    owner.conflicts++;
})

/* Stores all that is pending for an owner, after its earlier flushes. Resolves to null or to a
 * failure. What failed stays pending, and goes with the owner's next flush. `conflicts` is the
 * owner's count when the batch ended, since any later conflict has dropped the batch's changes. */
EM_JS(int, svl_js_flush, (int owner, int conflicts), {
    const flush = async () => {
        const changes = new Map(owner.pending);
        const entries = changes.size > 0 ? await svl_js_commit(owner, changes) : null;
        owner.hasFailed = false;
        if (entries)
            svl_js_accept_stored(owner, entries);
        for (const path of changes.keys())
            if (owner.pending.get(path) === changes.get(path))
                owner.pending.delete(path);
        return owner.conflicts === conflicts ? null : {result: 3, text: owner.current};
    };
    owner.lastFlush = owner.lastFlush.then(flush).catch((error) => {
        owner.hasFailed = true;
        const cause = [error.name, error.message].filter(Boolean).join(": ") || error;
        return {result: 2, text: owner.current + ": " + cause};
    });
    return owner.lastFlush;
})

/* ---- Batches ---- */

EM_JS(int, svl_js_batch, (int thread), {
    const batches = svl_js_page().batches;
    if (!batches.has(thread))
        batches.set(thread, {depth: 0, isWatching: false, files: new Map()});
    return batches.get(thread);
})

EM_JS(int, svl_js_begin, (int thread, int unused), {
    return ++svl_js_batch(thread).depth;
})

/* Returns whether the page has an IDBFS mount, without which there is nothing to watch. */
EM_JS(int, svl_js_watch, (int thread, int is_watching), {
    const hasMount = FS.getMounts(FS.root.mount).some((mount) => mount.type.getDB);
    svl_js_batch(thread).isWatching = hasMount && is_watching;
    return hasMount;
})

/* Adds a save on IDBFS to the batch, and remembers it as it was before the batch. */
EM_JS(void, svl_js_note, (int thread, int path, int is_changed), {
    const found = svl_js_locate(UTF8ToString(path));
    const files = svl_js_batch(thread).files;
    if (!found.mount || !found.mount.type.getDB || !found.path.endsWith(".save"))
        return;
    if (!files.has(found.path))
        files.set(found.path, {owner: svl_js_owner(found), before: svl_js_read(found.path)});
    if (is_changed)
        files.get(found.path).isChanged = true;
})

EM_JS(int, svl_js_note_change, (int thread, int path), {
    svl_js_note(thread, path, true);
    return 0;
})

EM_JS(int, svl_js_note_read, (int thread, int path), {
    if (svl_js_batch(thread).isWatching)
        svl_js_note(thread, path, false);
    return 0;
})

/* Adds a batch's files to what is pending for their owners. */
EM_JS(void, svl_js_collect, (int files), {
    files.forEach((file, path) => {
        file.after = svl_js_read(path);
        file.isWrite = file.isChanged && Boolean(file.before || file.after);
        file.wasRefused = file.owner.hasFailed && file.owner.pending.has(path) &&
                          file.owner.pending.get(path).isWrite;
    });
    files.forEach((file, path) => {
        const owner = file.owner;
        const current = files.get(owner.current);
        /* A save that IndexedDB refused does not become the backup. It would replace the last one
         * that was stored, and if it was too large it would fail the next save too. */
        if (path === owner.copies + "/@previous.save" && file.after && current &&
            current.isWrite && current.wasRefused)
            return svl_js_write(path, file.before);
        const earlier = owner.pending.get(path);
        if (earlier && !file.isWrite)
            return;
        const seen = earlier ? earlier.seen : new Set();
        seen.add(svl_js_version(file.before)).add(svl_js_version(file.after));
        owner.pending.set(path, {entry: file.after, seen: seen, isWrite: file.isWrite});
    });
})

/* Ends a batch, and starts to store it. Returns its ticket, or 0 if it has no files on IDBFS or is
 * part of another. With `is_implicit`, the batch is the changes that were made outside any. */
EM_JS(int, svl_js_end, (int thread, int is_implicit), {
    const page = svl_js_page();
    const batch = svl_js_batch(thread);
    if (!is_implicit)
        batch.depth--;
    if (batch.depth > 0)
        return 0;
    page.batches.delete(thread);
    if (batch.files.size === 0)
        return 0;
    svl_js_collect(batch.files);
    const owners = Array.from(new Set(Array.from(batch.files.values(), (file) => file.owner)));
    const writes = (owner) => Array.from(owner.pending.values()).some((change) => change.isWrite);
    const ticket = {hasWrites: owners.some(writes), result: 0, text: ""};
    /* A later owner's change may rest on an earlier one's, so the first failure ends the batch. */
    let flushed = Promise.resolve(null);
    for (const owner of owners) {
        const conflicts = owner.conflicts;
        flushed = flushed.then((failure) => failure || svl_js_flush(owner, conflicts));
    }
    flushed.then((failure) => Object.assign(ticket, failure || {result: 1}));
    page.serial = page.serial % 0x7fffffff + 1;
    page.tickets.set(page.serial, ticket);
    return page.serial;
})

EM_JS(int, svl_js_has_writes, (int ticket, int unused), {
    return svl_js_page().tickets.get(ticket).hasWrites;
})

/* Copies what a failure has to say into `text`, which holds 300 bytes. */
EM_JS(int, svl_js_poll, (int ticket, int text), {
    const found = svl_js_page().tickets.get(ticket);
    stringToUTF8(found.text, text, 300);
    return found.result;
})

EM_JS(int, svl_js_forget, (int ticket, int unused), {
    return svl_js_page().tickets.delete(ticket);
})

/* clang-format on */

#endif
#endif
