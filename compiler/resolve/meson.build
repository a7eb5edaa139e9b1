compiler_sources += files(
  'constant_fields.c',
  'declarations.c',
  'evaluate.c',
  'expressions.c',
  'load.c',
  'mismatch.c',
  'resolver.c',
  'scope.c',
  'types.c',
  'values.c',
)
