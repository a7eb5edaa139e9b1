compiler_sources += files(
  'arrange.c',
  'defaults.c',
  'descriptors.c',
  'lower.c',
)
