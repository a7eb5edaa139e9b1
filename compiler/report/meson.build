compiler_sources += files('print.c')
