# Each stage adds to compiler_sources and compiler_needs. The command is a thin client of the
# library, which the tests and fuzzers link too.
compiler_include = include_directories('.', '../runtime')
compiler_args = ['-D_XOPEN_SOURCE=700', '-DSAVELORE_VERSION="@0@"'.format(meson.project_version())]
compiler_sources = []
compiler_needs = [core_dep]

subdir('support')
subdir('syntax')
subdir('schema')
subdir('project')
subdir('compat')
subdir('emit')

compiler_library = static_library('savelore-compiler', compiler_sources,
  include_directories: compiler_include,
  c_args: strict_args + compiler_args,
  dependencies: compiler_needs,
)
compiler_dep = declare_dependency(
  link_with: compiler_library,
  include_directories: compiler_include,
  compile_args: compiler_args,
  dependencies: compiler_needs,
)

subdir('cli')
