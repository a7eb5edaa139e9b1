compiler_sources += files(
  'files.c',
  'json.c',
  'pool.c',
  'report.c',
  'source.c',
  'suggest.c',
  'table.c',
  'text.c',
)
