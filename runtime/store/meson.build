store_sources = os_sources + files(
  'base/built_in.c', 'base/names.c', 'base/objects.c', 'base/saved.c',
  'commit/aside.c', 'commit/committer.c', 'commit/context.c', 'commit/origin.c',
  'commit/raw_store.c', 'commit/replace.c', 'commit/snapshot.c',
  'session/binding.c', 'session/confirm.c', 'session/jobs.c', 'session/keys.c',
  'session/options.c', 'session/owner.c', 'session/queue.c', 'session/root_state.c',
  'session/roots.c', 'session/saving.c', 'session/slots.c', 'session/store.c',
)
subdir('backends')
