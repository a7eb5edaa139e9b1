compiler_sources += files(
  'engine_values.c',
  'holders.c',
  'migration_order.c',
  'migrations.c',
  'modules.c',
  'names.c',
  'paging.c',
  'ranges.c',
  'schema.c',
  'sizes.c',
  'spell.c',
  'validate.c',
)
compiler_needs += [builtin_texts_dep, cc.find_library('m', required: false)]
