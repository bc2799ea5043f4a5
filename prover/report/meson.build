report_sources = files('audit.c', 'band.c', 'box_map.c', 'command.c', 'definitions.c',
  'escape.c', 'evidence.c', 'formula.c', 'graph.c', 'html.c', 'html_figure.c',
  'html_style.c', 'latex.c', 'markdown.c', 'notation.c', 'panel.c', 'plot.c', 'sides.c',
  'svg.c', 'tour.c', 'typesetter.c', 'wording.c')
