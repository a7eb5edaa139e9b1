vaults_code = custom_target('vaults',
  input: ['savelore.yaml', 'accounts.verse', 'vaults.verse', 'savelore.lock'],
  output: ['vaults.c', 'vaults.h'],
  command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
)
soak_args = strict_args + '-D_GNU_SOURCE'
soak_server_sources = files('ledger.c', 'process.c', 'seats.c', 'server.c')
soak = executable('soak', soak_server_sources, vaults_code,
  'audit.c', 'boxes.c', 'fleet.c', 'items.c', 'kills.c', 'main.c', 'stores.c', 'trades.c',
  c_args: soak_args + api_level_arg,
  include_directories: [private_include, include_directories('../..')],
  dependencies: [zstd_dep, sqlite_dep, postgres_dep],
)
subdir('first-release')
test('short soak', find_program('scenes'),
  args: [soak, delay_proxy, '20', '100', '4', '--brief'],
  kwargs: suite_options, suite: 'bench', depends: savelore)
