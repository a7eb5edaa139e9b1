test('dungeon', executable('dungeon', 'dungeon.c', 'tmux.c', c_args: strict_args, dependencies: suite_dep),
  depends: [dungeon_1, dungeon_2, dungeon_3, savelore], suite: 'examples', kwargs: suite_options)

foreach release, sources : {'2': dungeon_2_sources, '3': dungeon_3_sources}
  test('dungeon-bot-' + release,
    executable('dungeon-bot-' + release, 'dungeon_bot.c', sources, c_args: strict_args,
      include_directories: dungeon_include, dependencies: [suite_dep, store_dep]),
    suite: 'examples', kwargs: suite_options)
endforeach

test('orchard',
  executable('orchard', 'orchard.cpp', dependencies: [suite_dep, orchard_dep], kwargs: orchard_options),
  depends: orchard, suite: 'examples', kwargs: suite_options)

test('server', find_program('../backends/postgres-server'),
  args: ['run', executable('server', 'server.c', c_args: strict_args, dependencies: suite_dep)],
  depends: [example_server, savelore], suite: 'examples', kwargs: suite_options)
