compiler_sources += files(
  'arrange.c',
  'boxes.c',
  'lower.c',
  'migrations.c',
)
