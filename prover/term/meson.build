term_sources = files('fold.c', 'pack.c', 'print.c', 'substitute.c', 'term.c')
