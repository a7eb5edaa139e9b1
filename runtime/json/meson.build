json_sources = files(
  'base64.c',
  'json.c',
  'numbers.c',
  'pack.c',
  'parse.c',
  'print.c',
)
