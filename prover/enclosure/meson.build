enclosure_sources = files('boxes.c', 'complex.c', 'forms.c', 'grid.c', 'machine.c', 'quadrature.c',
                          'region.c', 'scene.c', 'series.c', 'summation.c', 'tape.c')
