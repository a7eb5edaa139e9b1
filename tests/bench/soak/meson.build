vaults_code = custom_target('vaults',
  input: ['savelore.yaml', 'vaults.verse', 'savelore.lock'],
  output: ['vaults.c', 'vaults.h'],
  command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
)
soak = executable('soak', 'fleet.c', 'kills.c', 'ledger.c', 'main.c', vaults_code,
  c_args: ['-D_DEFAULT_SOURCE', api_level_arg],
  include_directories: [compiler_include, include_directories('../..')],
  dependencies: [zstd_dep, sqlite_dep, postgres_dep],
)
test('short soak', find_program('scenes'), args: [soak, '20', '70', '4'], kwargs: suite_options,
  suite: 'bench', depends: savelore)
