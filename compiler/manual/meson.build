# The man page and the bash completion come from the table that also feeds --help.
man_page = custom_target('man-page',
  output: 'savelore.1',
  command: executable('print-man-page', 'man_page.c', c_args: strict_args, dependencies: cli_dep),
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
completion = custom_target('bash-completion',
  input: 'completion.bash',
  output: 'savelore',
  command: executable('print-completion', 'completion.c', c_args: strict_args,
    dependencies: cli_dep),
  feed: true,
  capture: true,
  install: true,
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
