store_sources += files(
  'locate.c',
  'memory.c',
  'modes.c',
  'files/backend.c',
  'files/container.c',
  'files/folder.c',
  'files/list.c',
  'files/stem.c',
  'files/strays.c',
)
subdir('sql')
