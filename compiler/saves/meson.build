compiler_sources += files(
  'catalog.c',
  'changes.c',
  'damage.c',
  'keys.c',
  'mend.c',
  'output.c',
  'rebuild.c',
  'resume.c',
  'sample.c',
  'save.c',
  'sizes.c',
  'store_file.c',
)
