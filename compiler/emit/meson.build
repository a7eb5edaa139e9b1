compiler_sources += files(
  'codecs.c',
  'cpp_forms.c',
  'cpp_header.c',
  'cpp_names.c',
  'emit.c',
  'functions.c',
  'header.c',
  'literals.c',
  'migrations.c',
  'names.c',
  'printer.c',
  'tables.c',
)
