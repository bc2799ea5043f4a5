exact_sources = files('derivative.c', 'domain.c', 'expand.c', 'growth.c', 'normal.c',
                      'piecewise.c', 'polynomial.c', 'power.c', 'trigonometry.c')
