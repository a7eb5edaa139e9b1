# This only keeps the old server compiling. `build` makes the one that runs, with an old release.
executable('old-server', 'main.c', soak_server_sources,
  custom_target('old-vaults',
    input: ['savelore.yaml', '../accounts.verse', 'savelore.lock'],
    output: ['vaults.c', 'vaults.h'],
    command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
  ),
  c_args: soak_args,
  include_directories: private_include,
  dependencies: postgres_dep,
)
