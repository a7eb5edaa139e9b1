fleets_suite = executable('fleets',
  'crowds.c', 'history.c', 'leases.c', 'market.c', 'random_trades.c', 'sweeps.c', 'trades.c',
  '../backends/places.c', '../backends/relay.c', '../backends/saves.c',
  world_releases['paged'], store_releases,
  c_args: api_level_arg,
  include_directories: [compiler_include, include_directories('../store')],
  dependencies: [suite_dep, sqlite_dep, postgres_dep, threads],
)
test('fleets', postgres_server, args: ['run', fleets_suite], depends: savelore,
  suite: ['fleets', 'threads'], kwargs: suite_options)
