compiler_sources += files(
  'builtins.c',
  'schema.c',
  'spell.c',
)
compiler_needs += [builtin_texts_dep, cc.find_library('m', required: false)]
