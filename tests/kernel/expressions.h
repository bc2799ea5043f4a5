/* Seeded random expressions in x, and the store that holds them. */
#pragma once

#include "trial.h"

#include "checker/term/build.h"

extern struct terms *terms;
extern term variable_x;

/* For a suite's .init and .fini. */
void expressions_open(void);
void expressions_close(void);
/* Frees all terms and texts so far. */
void expressions_renew(void);

/* A tree that is not folded, and has only kinds, arguments and numbers. */
term random_tree(unsigned depth);
/* Such a tree with this kind at its root. */
term random_tree_of(enum term_kind kind, unsigned depth);
term call_tree(const struct function *function, term x);
/* Every kind that a root may have. */
bool is_random_kind(enum term_kind kind);
/* None for a kind that is not random, and more for calls, which stand for many functions. */
unsigned rounds_of_kind(enum term_kind kind, unsigned each);
/* The tree as a term of the store. */
term tree_term(term tree);

term axis_variable(size_t i);
/* As tree_term, but each x becomes one of the first axes, or a difference or product of two. */
term spread_over(term tree, size_t axes);
/* A term in that many axes. */
term random_term(unsigned depth, size_t axes);

/* A multiple of 1/16 in [-3, 3], so often a kink or the end of a domain. */
double random_point(void);
/* Its ends are multiples of a power of two. */
struct range random_box(void);

term number_of(double value);
const char *text_of(term t);
