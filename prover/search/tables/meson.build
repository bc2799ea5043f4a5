search_sources += files('tables.c')
