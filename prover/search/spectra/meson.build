search_sources += files(
  'extrema.c',
  'moduli.c',
  'spectra.c',
  'waves.c',
)
