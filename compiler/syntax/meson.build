compiler_sources += grammar_sources
compiler_sources += files(
  'comments.c',
  'guard.c',
  'items.c',
  'outline.c',
  'parse.c',
  'specifiers.c',
  'stream.c',
  'tabs.c',
  'tokens.c',
  'tree.c',
)
compiler_needs += grammar_dep
