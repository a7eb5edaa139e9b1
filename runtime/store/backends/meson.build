store_sources += files(
  'locate.c',
  'memory.c',
  'modes.c',
  'files/backend.c',
  'files/backup.c',
  'files/container.c',
  'files/damaged.c',
  'files/folder.c',
  'files/list.c',
  'files/merge.c',
  'files/reading.c',
  'files/stem.c',
  'files/strays.c',
  'files/transfer.c',
  'files/writing.c',
)
subdir('sql')
