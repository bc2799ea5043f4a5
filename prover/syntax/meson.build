syntax_sources = files('binders.c', 'disk.c', 'document.c', 'elaborate.c', 'hints.c', 'lexer.c',
                       'literal.c', 'locals.c', 'names.c', 'parser.c', 'prelude.c', 'resolve.c',
                       'source.c')
