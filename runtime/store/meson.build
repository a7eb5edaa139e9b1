store_sources = files(
  'archive.c',
  'basics.c',
  'image.c',
  'keys.c',
  'ledger.c',
  'locate.c',
  'memory.c',
  'modes.c',
  'options.c',
  'owner.c',
  'queue.c',
  'roots.c',
  'saving.c',
  'slots.c',
  'store.c',
  'system.c',
  'values.c',
  'vault.c',
)

store_sources += files(
  'files/backend.c',
  'files/container.c',
  'files/folder.c',
  'files/list.c',
  'files/locks.c',
  'files/paths.c',
  'files/posix.c',
  'files/win32.c',
  'sql/backend.c',
)
sqlite_sources = files('sql/sqlite.c')
postgres_sources = files('sql/postgres.c')
