compiler_sources += files(
  'constant_fields.c',
  'declarations.c',
  'evaluate.c',
  'literals.c',
  'load.c',
  'mismatch.c',
  'operators.c',
  'resolver.c',
  'scope.c',
  'tasks.c',
  'types.c',
  'values.c',
)
