store_sources += files('backend.c', 'call.c', 'check.c', 'read.c', 'renew.c', 'write.c')
sqlite_sources = files('sqlite.c')
postgres_sources = files(
  'postgres.c', 'postgres_pipeline.c', 'postgres_schema.c', 'postgres_server.c',
)
