store_sources += files('backend.c', 'call.c', 'read.c')
sqlite_sources = files('sqlite.c')
postgres_sources = files('postgres.c', 'postgres_schema.c', 'postgres_server.c')
