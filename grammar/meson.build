# A release archive holds the generated files: see generate-for-archive.
if import('fs').is_dir('generated')
  grammar_sources = files('generated/scanner.c', 'generated/parser.c')
  grammar_dep = declare_dependency(include_directories: include_directories('generated'))
  subdir_done()
endif

grammar_sources = [
  custom_target('scanner',
    input: 'scanner.l',
    output: 'scanner.c',
    command: [find_program('flex', 'win_flex', native: true), '-o', '@OUTPUT@', '@INPUT@'],
  ),
  custom_target('parser',
    input: 'parser.y',
    output: ['parser.c', 'parser.h'],
    command: [find_program('bison', 'win_bison', native: true, version: '>=3.6'), '-Wall',
      '--defines=@OUTPUT1@', '-o', '@OUTPUT0@', '@INPUT@'],
  ),
]
grammar_dep = declare_dependency(include_directories: include_directories('.'))
