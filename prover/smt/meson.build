smt_sources = files('answer.c', 'claims_file.c', 'expression.c', 'formula.c', 'operators.c',
                    'quantifier.c', 'script.c', 'sexpr.c', 'translation.c')
