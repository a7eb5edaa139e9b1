compiler_sources += files(
  'codecs.c',
  'emit.c',
  'functions.c',
  'header.c',
  'migrations.c',
  'names.c',
  'printer.c',
  'tables.c',
)
