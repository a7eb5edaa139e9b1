store_sources = os_sources + files(
  'base/built_in.c', 'base/entry_key.c', 'base/marker.c', 'base/names.c', 'base/objects.c',
  'base/plain_calls.c', 'base/requests.c', 'base/saved.c',
  'commit/aside.c', 'commit/committer.c', 'commit/conflict.c', 'commit/context.c',
  'commit/entries.c', 'commit/entry_copies.c', 'commit/entry_record.c', 'commit/history.c',
  'commit/origin.c', 'commit/raw_store.c', 'commit/replace.c', 'commit/rotation.c',
  'commit/save_edit.c', 'commit/snapshot.c', 'commit/stored_record.c', 'commit/whole_save.c',
  'commit/writing.c',
  'queue/queue.c', 'queue/turns.c', 'queue/workers.c',
  'session/binding.c', 'session/confirm.c', 'session/encode.c', 'session/entry.c',
  'session/entry_access.c', 'session/jobs.c', 'session/keys.c', 'session/leases.c',
  'session/options.c', 'session/owner.c', 'session/root_state.c', 'session/roots.c',
  'session/saving.c', 'session/slots.c', 'session/stats.c', 'session/store.c', 'session/sweep.c',
  'session/ties.c', 'session/trades.c',
)
subdir('backends')
