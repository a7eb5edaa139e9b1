test('dungeon', executable('dungeon', 'dungeon.c', 'tmux.c', c_args: strict_args, dependencies: suite_dep),
  depends: [dungeon_1, dungeon_2, savelore], suite: 'examples', kwargs: suite_options)

test('dungeon-bot',
  executable('dungeon-bot', 'dungeon_bot.c', dungeon_2_sources, c_args: strict_args,
    include_directories: dungeon_include, dependencies: [suite_dep, store_dep]),
  suite: 'examples', kwargs: suite_options)

test('server', find_program('../backends/postgres-server'),
  args: ['run', executable('server', 'server.c', c_args: strict_args, dependencies: suite_dep)],
  depends: [example_server, savelore], suite: 'examples', kwargs: suite_options)
