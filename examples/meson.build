# The example games. They are built with the tests, or on request by their scripts.
example_schema = {
  'input': 'savelore.yaml',
  'output': ['save.h', 'save.c'],
  'depfile': 'save.d',
  'command': [savelore, 'generate', '--config', '@INPUT@', '--out', '@OUTDIR@', '--depfile', '@DEPFILE@'],
}
example_options = {
  'c_args': strict_args + ['-D_XOPEN_SOURCE=600'], # as ncurses's pkg-config file has it
  'build_by_default': check_dep.found(),
}

subdir('dungeon')
subdir('orchard')
subdir('server')
