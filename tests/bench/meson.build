# The workloads, for the benchmarks in this folder. `run` builds the peers with the Makefile.
workloads_code = custom_target('workloads',
  input: ['workloads/savelore.yaml', 'workloads/workloads.verse', 'workloads/savelore.lock'],
  output: ['bench.c', 'bench.h'],
  command: [savelore, 'generate', '--config', '@INPUT0@', '--out', '@OUTDIR@'],
)
workloads_dep = declare_dependency(
  sources: workloads_code[1],
  link_with: static_library('workloads', 'workloads/workloads.c', workloads_code,
    dependencies: core_dep, build_by_default: false),
  include_directories: include_directories('.', 'workloads'),
  dependencies: store_dep,
)
executable('size-savelore', 'size/savelore.c', dependencies: workloads_dep,
  build_by_default: false)
subdir('autosave')
subdir('delay')
subdir('fleet')
subdir('worlds')
