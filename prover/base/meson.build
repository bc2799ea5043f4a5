base_sources = files('arena.c', 'bytes.c', 'deadline.c', 'diagnostic.c', 'spool.c', 'table.c')
