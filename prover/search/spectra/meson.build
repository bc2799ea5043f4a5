search_sources += files(
  'extrema.c',
  'spectra.c',
)
