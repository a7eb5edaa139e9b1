zstd_sources = files('format.c')
