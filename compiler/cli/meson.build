cli_sources = files(
  'command.c',
  'commands.c',
  'check.c',
  'describe.c',
  'diff.c',
  'explain.c',
  'gate.c',
  'generate.c',
  'help.c',
  'init.c',
  'publish.c',
)
cli_needs = [compiler_dep]

# Saves
cli_sources += files('save.c', 'save_access.c', 'save_verify.c')

# Stores
cli_sources += files('store.c', 'store_access.c', 'store_list.c', 'store_unlisted.c')
cli_needs += dependency('jansson', native: tool_native)

# All but main(), for whatever else reads the table of commands.
cli_dep = declare_dependency(
  link_with: static_library('savelore-cli', cli_sources, c_args: strict_args,
    dependencies: cli_needs, native: tool_native),
  dependencies: cli_needs,
)
savelore = executable('savelore', 'main.c', c_args: strict_args, dependencies: cli_dep,
  native: tool_native, install: install_tool)
