compiler_sources += files(
  'show.c',
)
