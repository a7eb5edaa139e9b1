core_sources = files(
  'arena.c',
  'buffer.c',
  'error.c',
  'names.c',
  'spelling.c',
)
