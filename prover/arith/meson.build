arith_sources = files('algebraic.c', 'elementary.c', 'gamma.c', 'gauss.c', 'hurwitz.c',
                      'interval.c', 'precise.c')
binary64_library = []
