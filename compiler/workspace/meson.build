compiler_sources += files('workspace.c')
