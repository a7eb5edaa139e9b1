executable('autosave', 'autosave.c',
  c_args: strict_args + suite_args,
  dependencies: workloads_dep,
  build_by_default: false,
)
