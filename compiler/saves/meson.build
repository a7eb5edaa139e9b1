compiler_sources += files(
  'catalog.c',
  'changes.c',
  'damage.c',
  'output.c',
  'sample.c',
  'save.c',
  'sizes.c',
)
