store_sources = files(
  'archive.c',
  'basics.c',
  'locate.c',
  'memory.c',
  'system.c',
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
