soak = executable('soak', 'fleet.c', 'kills.c', 'ledger.c', 'main.c',
  c_args: ['-D_DEFAULT_SOURCE'],
  include_directories: compiler_include,
  dependencies: [coins_dep, sqlite_dep, postgres_dep],
)
test('short soak', find_program('scenes'), args: [soak, '20', '100', '4'], kwargs: suite_options,
  suite: 'bench', depends: savelore)
