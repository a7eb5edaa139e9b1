postgres_server = find_program('postgres-server')

coins_code = custom_target('coins',
  input: 'coins.verse',
  output: ['coins.c', 'coins.h'],
  command: [savelore, 'generate', '@INPUT@', '--name', 'coins', '--out', '@OUTDIR@'],
)
coins_dep = declare_dependency(sources: coins_code, include_directories: include_directories('.'),
  dependencies: store_dep)
disk_dep = declare_dependency(
  link_with: static_library('disk', 'disk.c', c_args: suite_args,
    include_directories: private_include, dependencies: store_dep),
  include_directories: private_include,
  dependencies: store_dep,
)

test('files',
  executable('files', 'asking.c', 'faults.c', 'file_requests.c', 'files.c', 'saves.c',
    c_args: api_level_arg, dependencies: [suite_dep, coins_dep, disk_dep]),
  kwargs: suite_options, suite: 'backends')

backends_suite = executable('backends',
  'asking.c', 'commands.c', 'conformance.c', 'conformance_worlds.c', 'databases.c', 'games.c',
  'locations.c', 'maintenance.c', 'places.c', 'postgres.c', 'proxies.c', 'relay.c', 'saves.c',
  'schemas.c', 'sqlite.c', 'standbys.c', 'suite.c', world_releases['paged'],
  c_args: api_level_arg,
  include_directories: compiler_include,
  dependencies: [suite_dep, coins_dep, sqlite_dep, postgres_dep, zstd_dep],
)
test('backends', postgres_server, args: ['run', backends_suite], depends: savelore,
  kwargs: suite_options, suite: 'backends')
