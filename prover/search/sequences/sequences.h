/* Sequences and induction. docs/language/sequences.md says what these methods reach. */
#pragma once

#include "checker/enclosure/orbit.h"
#include "checker/exact/recurrence.h"
#include "search/engine/constructs.h"
#include "search/engine/numbers.h"
#include "search/engine/strategies.h"
#include "search/sequences/script.h"

#define SEQUENCES TERM_BIT(TERM_SEQUENCE)
#define TOTALS (TERM_BIT(TERM_SUM) | TERM_BIT(TERM_PRODUCT))

static inline term forall_integers(struct terms *terms, term n, term lo, term hi, term p)
{
    return APPLY(FORALL, term_close(terms, n, 0, lo, hi, WHERE(terms->truth, p)));
}

/* terms.c: terms whose indices are numbers, or are between numbers. */
bool has_literal_terms(term t);
/* The first takes only results that are short; the second whatever the fuel allows. */
prover prove_by_short_terms, prove_by_exact_terms;
/* For an equation of a remainder, from another among the facts. */
prover prove_by_congruences;
/* For the remainder of powers with one variable in their exponents. */
prover prove_congruence_by_induction;
struct proved_bounds bound_by_terms(struct search *search, struct region *region, term head,
                                    term tolerance);
/* For an integer n whose range is within first..last. */
struct result prove_stepwise(struct search *search, struct goal goal, term n, long first,
                             long last);
struct result prove_term_by_term(struct search *search, struct goal goal, term n, long first,
                                 long last);
/* Says that the goal is false if it fails at some index, for sample values of its parameters. */
struct result refute_at_indices(struct search *search, struct goal goal, term n, long first,
                                long last);
/* Values within their ranges for the variables of t other than n. */
const struct pin *sample_parameters(struct search *search, struct region *region, term t, term n);
/* Roughly t at n = first, first + 1, ...; returns how many values are known. */
size_t sample_terms(struct search *search, term t, term n, long first, double *values, size_t most);

/* recurrences.c: what a definition says from some index on. */
struct recurrence {
    term n, body; /* the term at n, by earlier ones */
    long first;
    long settled; /* from which index the body has this form */
    long order;   /* how far back it reaches; 1 if that varies */
    bool regular; /* whether its own terms are all at fixed distances */
};
struct recurrence recurrence_of(struct search *search, struct region *region, term t);
/* The body with x for each of its own terms. */
term recurrence_map(struct search *search, const struct recurrence *recurrence, term t, term x);
/* The term at n is p times the last, plus q times the one before, plus `rest`; from the index
 * `from`, at which the terms u start. */
struct linear_recurrence {
    term p, q, rest, discriminant;
    long from;
    term u[2];
};
bool recurrence_is_linear(struct search *search, struct region *region,
                          const struct recurrence *recurrence, term t,
                          struct linear_recurrence *linear);
/* A formula for the term at recurrence->n from the index `*from` on, not yet proved; or NULL. */
term recurrence_solution(struct search *search, struct region *region,
                         const struct recurrence *recurrence, term t, long *from);

/* invariants.c: `forall n in from..: ...`, of the sequence and the parameters of a term. */
struct invariant {
    term lemma;
    const struct proof *proof; /* NULL if none was found */
    long from;
    term n, form; /* a closed form or an amplitude, in that variable */
};
/* Which to look for: a level from 0 on asks for bounds that hold from ever later indices. */
/* Where the roots are real, the closed form stands in for an amplitude. */
enum { NO_INVARIANT = -4, AMPLITUDE, RATIOS, CLOSED_FORM };
struct invariant invariant_of(struct search *search, struct region *region, term t, int level);
/* A simple constant that the sequence seems to tend to, or NULL. */
term apparent_limit(struct search *search, struct region *region, term t);

/* descent.c: puts the terms at n + c by the earliest ones, and goes on with variables for those. */
struct descent {
    term n;
    int level;      /* of the invariants to add */
    bool once;      /* unfolds each term of the claim once, and leaves the facts */
    term history;   /* a fact about all earlier indices, or NULL */
    term of_values; /* a fact about all values, to be used for each term; or NULL */
};
struct result prove_by_descent(struct search *search, struct goal goal, struct descent descent);

/* inductive_step.c: a goal without sequences, from facts that bound its `unknowns`. */
struct result prove_inductive_step(struct search *search, struct goal goal, term n,
                                   struct term_list unknowns);

/* limits.c: for a limit along the integers, or a sum. */
struct result prove_without_tail_of_terms(struct search *search, struct goal goal, term head);
struct proved_bounds bound_tail_of_terms(struct search *search, struct region *region, term head,
                                         term tolerance);

/* Finishes a `squeeze` step whose bounds at n follow from a lemma that is among the facts. */
bool script_squeeze(struct script *script, struct draft *squeeze, term lemma, term n);

/* monotony.c: for the limit of a term at n, which seems to be the point; and for that of its atan.
 */
struct result prove_by_monotony(struct search *search, struct goal goal, term limit, term n,
                                term point);
struct result prove_by_escape(struct search *search, struct goal goal, term limit, term n);

/* induction.c */
/* A `forall` over integers, with a hypothesis on `order` consecutive ones, or on all if that is 0.
 */
struct result prove_inductively(struct search *search, struct goal goal, long order,
                                struct descent descent);
/* A goal in the integer n, which lies between lo and hi. */
struct result prove_for_all_indices(struct search *search, struct goal goal, term n, term lo,
                                    term hi);
/* Runs with at most so much fuel in the first round; `end_ration` gives back the rest. */
double begin_ration(struct search *search, double fuel);
void end_ration(struct search *search, double reserve);
