compiler_sources += files(
  'print_machines.c',
  'print_people.c',
)
