json_sources = files(
  'json.c',
  'numbers.c',
  'pack.c',
  'parse.c',
  'print.c',
)
