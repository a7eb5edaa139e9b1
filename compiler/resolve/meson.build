compiler_sources += files(
  'constant_fields.c',
  'definitions.c',
  'evaluate.c',
  'literals.c',
  'load.c',
  'mismatch.c',
  'operators.c',
  'resolver.c',
  'roots.c',
  'scope.c',
  'types.c',
  'values.c',
)
