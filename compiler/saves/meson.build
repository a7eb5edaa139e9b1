compiler_sources += files(
  'catalog.c',
  'changes.c',
  'damage.c',
  'sample.c',
  'save.c',
  'sizes.c',
)
