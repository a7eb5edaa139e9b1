compiler_sources += files(
  'config.c',
  'document.c',
  'entries.c',
  'git.c',
  'lock_read.c',
  'lock_write.c',
  'schema_version.c',
  'sources.c',
)
