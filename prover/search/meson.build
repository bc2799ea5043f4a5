search_sources = []
foreach folder : ['algebra', 'asymptotics', 'boxes', 'chains', 'constraints', 'derivatives', 'engine', 'extrema', 'identities',
                  'integrals', 'limits', 'logic', 'parametric', 'reduction', 'sequences', 'series',
                  'spectra', 'steps', 'tables']
  subdir(folder)
endforeach
