store_sources = os_sources + files(
  'base/built_in.c', 'base/entry_key.c', 'base/marker.c', 'base/names.c', 'base/objects.c',
  'base/requests.c', 'base/saved.c',
  'commit/aside.c', 'commit/committer.c', 'commit/conflict.c', 'commit/context.c',
  'commit/entries.c', 'commit/entry_copies.c', 'commit/entry_record.c', 'commit/origin.c',
  'commit/raw_store.c', 'commit/replace.c', 'commit/save_edit.c', 'commit/snapshot.c',
  'commit/stored_record.c', 'commit/whole_save.c', 'commit/writing.c',
  'session/binding.c', 'session/confirm.c', 'session/entry.c', 'session/entry_access.c',
  'session/jobs.c', 'session/keys.c', 'session/options.c', 'session/owner.c', 'session/queue.c',
  'session/root_state.c', 'session/roots.c', 'session/saving.c', 'session/slots.c',
  'session/store.c',
)
subdir('backends')
