worlds_suite = executable('worlds',
  'commands.c', 'copies.c', 'costs.c', 'entries.c', 'failures.c', 'finishing.c', 'keys.c', 'large_roots.c',
  'random_play.c', 'updates.c', 'world.c', losses_common,
  world_releases['early'], world_releases['flat'], world_releases['paged'], world_releases['later'],
  c_args: api_level_arg,
  include_directories: [compiler_include, include_directories('../store', '../losses')],
  dependencies: [suite_dep, coins_dep, json_dep, zstd_dep, sqlite_dep, postgres_dep],
)
test('worlds', postgres_server, args: ['run', worlds_suite], depends: savelore,
  suite: 'worlds', kwargs: suite_options)

test('worlds-cpp',
  executable('worlds-cpp', 'in_cpp.cpp', world_releases['flat'], world_releases['paged'],
    world_releases['later'], kwargs: cpp_options),
  suite: ['worlds', 'threads'], kwargs: suite_options)
