term_sources = files('fold.c', 'print.c', 'substitute.c', 'term.c')
