compiler_sources += files(
  'names.c',
  'schema.c',
  'sizes.c',
  'spell.c',
  'validate.c',
)
compiler_needs += [builtin_texts_dep, cc.find_library('m', required: false)]
