compiler_sources += files(
  'arrange.c',
  'lower.c',
  'migrations.c',
)
