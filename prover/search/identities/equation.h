/* Equations that the normal form leaves open. Each law turns one into a simpler one. */
#pragma once

#include "search/engine/engine.h"
#include "search/sequences/script.h"

/* By the normal form and the laws, with no other method but for side conditions. */
prover prove_by_laws;

struct equation {
    struct search *search;
    struct terms *terms;
    struct goal goal;
    struct algebra *algebra;
    term margin;                 /* the normal form of the right side less the left */
    struct polynomial numerator; /* the margin is this times `content` */
    term content;
};

struct equation equation_read(struct search *search, struct goal goal);
/* The rest of a script, by the laws. */
struct result by_laws(struct script *script);
/* The goal with u for a subterm t of its margin, given a proof that they are equal. */
struct result with_subterm(const struct equation *e, struct script *script, term t, term u,
                           struct result equal);
/* An equation whose margin is the sum of the factors times the margins of equations that are facts.
 */
struct result by_multiples(struct script *script, const term *facts, const term *factors,
                           size_t count);
/* The goal, from a proof that `scale` times its numerator, written as `scaled`, is zero. */
struct result by_numerator(const struct equation *e, term scale, term scaled, struct result zero);
/* The exponent of the atom in the monomial; perhaps 0. */
term exponent_in(struct terms *terms, const struct monomial *m, term atom);

/* signs.c */
/* The signs that t has at samples of the region; 0 if it seems to be zero. */
unsigned likely_signs(struct search *search, struct region *region, term t);
/* Adds a fact that gives t a sign, a strict one if it can. False if it finds none. */
bool script_sign(struct script *script, term t);
/* By cases on the sign of t. Unless `strictly`, zero goes with either side. */
struct result by_sign_of(struct search *search, struct goal goal, term t, bool strictly,
                         prover *how);

/* relations.c: solves an equation among the facts for a variable of the claim, and puts that in. */
bool script_solve(struct script *script, term fact);

/* Divides the margin by that of a fact, as polynomials in an atom, and goes on with the remainder.
 */
struct result by_division(struct search *search, struct goal goal, term fact, term atom);

/* angles.c: a sine or cosine t by the addition theorem, where its angle has a whole multiple of a,
 * and the proof that they are equal. */
struct result expand_wave(struct search *search, struct region *region, term t, term a,
                          term *value);

/* binomials.c: that a product is positive, factor by factor. */
bool is_product_with_binomial(const struct task *task);
prover prove_by_positive_factors;

/* The laws, by file. */
prover prove_by_signs, prove_by_binomials;
prover prove_by_linear_fact, prove_by_reducing_fact, prove_by_gamma_relations;
prover prove_by_special_relations, prove_by_minimal_polynomial;
prover prove_by_factored_arguments, prove_by_equal_operands;
prover prove_by_addition_theorem, prove_by_half_angles, prove_by_divided_angles;
prover prove_by_cosine, prove_by_exponential, prove_by_isolated_root;
