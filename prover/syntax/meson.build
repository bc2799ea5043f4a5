syntax_sources = files('disk.c', 'document.c', 'elaborate.c', 'hints.c', 'lexer.c', 'names.c',
                       'parser.c', 'prelude.c', 'source.c')
