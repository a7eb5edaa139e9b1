compiler_sources += files(
  'arrange.c',
  'defaults.c',
  'lower.c',
)
