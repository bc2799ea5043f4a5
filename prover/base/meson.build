base_sources = files('arena.c', 'deadline.c', 'diagnostic.c', 'table.c')
