realm_code = custom_target('realm',
  input: ['savelore.yaml', 'realm.verse', 'savelore.lock'],
  output: ['realm.c', 'realm.h'],
  command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
)
fleet_bench = executable('fleet-bench',
  'database.c', 'game.c', 'hold.c', 'main.c', 'players.c', 'sweep.c', 'trades.c', 'visits.c',
  realm_code,
  c_args: strict_args + suite_args,
  include_directories: [private_include, include_directories('../..')],
  dependencies: [postgres_dep, dependency('threads')],
)
