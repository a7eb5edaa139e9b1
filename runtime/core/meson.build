core_sources = files(
  'arena.c',
  'buffer.c',
  'error.c',
  'names.c',
  'spelling.c',
)

core_library = static_library('savelore', core_sources,
  include_directories: runtime_include,
  c_args: strict_args,
  override_options: runtime_options,
)
core_dep = declare_dependency(link_with: core_library, include_directories: runtime_include)
