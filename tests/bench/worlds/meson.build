land_code = custom_target('land',
  input: ['savelore.yaml', 'land.verse', 'savelore.lock'],
  output: ['land.c', 'land.h'],
  command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
)
executable('worlds-bench', 'main.c', 'large_root.c', 'paged_world.c', land_code,
  c_args: strict_args + suite_args + api_level_arg,
  include_directories: [private_include, include_directories('../..')],
  dependencies: [workloads_dep, sqlite_dep, postgres_dep, zstd_dep],
  build_by_default: false,
)
