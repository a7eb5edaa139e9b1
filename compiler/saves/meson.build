compiler_sources += files(
  'catalog.c',
  'changes.c',
  'damage.c',
  'mend.c',
  'output.c',
  'resync.c',
  'salvage.c',
  'sample.c',
  'save.c',
  'sizes.c',
  'store_file.c',
)
