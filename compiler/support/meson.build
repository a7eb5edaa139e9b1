compiler_sources += files(
  'files.c',
  'json.c',
  'paths.c',
  'pool.c',
  'report.c',
  'source.c',
  'suggest.c',
  'table.c',
  'text.c',
)
