postgres_server = find_program('postgres-server')

backends_suite = executable('backends',
  'commands.c', 'conformance.c', 'databases.c', 'places.c', 'postgres.c', 'relay.c', 'saves.c',
  include_directories: compiler_include,
  dependencies: [suite_dep, store_dep, sqlite_dep, postgres_dep],
)
test('backends', postgres_server, args: ['run', backends_suite], depends: savelore,
  kwargs: suite_options)
