compiler_sources += files(
  'advice.c',
  'compare.c',
  'comparison.c',
  'migration_advice.c',
  'migration_warnings.c',
  'migrations.c',
  'pairs.c',
  'routes.c',
  'rules.c',
  'show.c',
  'warnings.c',
)
