compiler_sources += files(
  'advice.c',
  'compare.c',
  'comparison.c',
  'pairs.c',
  'routes.c',
  'rules.c',
  'show.c',
  'warnings.c',
)
