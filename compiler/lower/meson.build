compiler_sources += files(
  'arrange.c',
  'cycles.c',
  'lower.c',
  'migrations.c',
)
