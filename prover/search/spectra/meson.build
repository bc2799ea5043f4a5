search_sources += files(
  'extrema.c',
  'moduli.c',
  'powers.c',
  'spectra.c',
  'waves.c',
)
