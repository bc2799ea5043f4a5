support_sources = files('folder.c', 'process.c')
