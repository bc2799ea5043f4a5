enclosure_sources = files('boxes.c', 'complex.c', 'forms.c', 'grid.c', 'machine.c', 'moments.c',
                          'parcel.c', 'quadrature.c', 'region.c', 'scene.c', 'series.c',
                          'share.c', 'summation.c', 'tape.c')
