example_server = executable('server', 'main.c', 'clients.c', 'config.c', 'mine.c',
  custom_target('server-schema', kwargs: example_schema),
  dependencies: [sqlite_dep, postgres_dep, json_dep, dependency('yaml-0.1')],
  kwargs: example_options + {'c_args': example_options['c_args'] + ['-DSVL_API_LEVEL=2']},
)
