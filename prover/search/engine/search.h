/* The state of one statement's search, and how strategies build proofs. Nothing here is trusted. */
#pragma once

#include "checker/kernel/rules.h"
#include "checker/syntax/document.h"
#include "checker/term/build.h"
#include "checker/term/substitute.h"
#include "fast/threads/pool.h"
#include "search/engine/earlier.h"
#include "search/engine/progress.h"
#include "search/engine/result.h"
#include "search/engine/tree.h"

struct proof {
    enum rule_name rule;
    const term *arg;
    size_t count;
    const struct tree *tree; /* or NULL */
    const struct proof *premises[MAX_PREMISES];
    size_t premise_count;
};

/* A point where a goal seemed false or could not be settled. */
struct suspect {
    const struct pin *point;
    const struct suspect *next;
};

/* Where a goal stands in the search. A strategy may change it for its subgoals, and the engine puts
 * it back afterwards. */
struct search_context {
    unsigned guesses_left; /* how many more guesses may nest */
    bool guessing;       /* whether the goal may well be false, and deserves only a small budget */
    bool reducing;       /* whether it is what a reduction has left, and needs no other */
    unsigned cuts;       /* how often the region has been cut on the way to the goal */
    unsigned slopes;     /* how many derivatives lead from the stated margin to this one */
    unsigned detached;   /* within how many proofs that may be used again in another region */
    bool justifies_move; /* the goal is a side condition of a step that removes a head */
    const struct pin *pins; /* variables that have given way to values on the way to the goal */
    size_t ceiling;         /* the bytes that arenas may hold before a guess is given up; or 0 */
    term numerical;         /* an integral for which no closed form is to be sought */
};

/* Which budgets ran out anywhere in a round, and so whether a larger one might do better. */
enum shortage { SHORT_OF_NOTHING, SHORT_OF_DEPTH, SHORT_OF_FUEL };

struct search {
    struct terms *terms;
    struct arena *arena;
    const struct arithmetic *fast;
    struct progress *progress; /* may be NULL */
    struct pool *pool;         /* may be NULL */
    struct journal *journal;
    struct trace *trace; /* may be NULL */
    unsigned effort;     /* each round of the search has larger budgets than the last */
    double fuel; /* about a microsecond's work each; counted, not timed, so that runs repeat */
    enum shortage shortage;
    struct search_context context;
    term aimed; /* an integral that need only be told apart from `aim` */
    double aim;
    long bounding_precision; /* at which a constant was last enclosed by itself, or 0 */
    unsigned depth, names;
    const struct suspect *suspects;    /* the first candidates for a witness */
    const struct statement *statement; /* may be NULL */
    struct earlier_statements earlier;
    bool may_assume; /* an assumption serves only the verdict that is stated */
    struct table attempts, moves, bounds, cubatures, lemmas;
};

/* A search in the store's arena, with no budget yet. */
struct search search_in(struct terms *terms);

typedef struct result prover(struct search *search, struct goal goal);

/* By any strategy. */
prover prove;
/* For a goal that may be false: has a share of the fuel, and its failure is inconclusive. */
prover guess;
/* For another form of the goal at hand: likewise, but with that goal's budget. */
prover guess_alike;
/* By natural enclosures alone. */
prover prove_natural;

/* A step under construction. */
struct draft {
    struct proof *proof; /* NULL if the rule refused the goal or a premise failed */
    struct goal premises[MAX_PREMISES];
    size_t done;
    struct result failed; /* of the premise that failed */
};

#define TERMS(...) (const term[]){__VA_ARGS__}, sizeof((const term[]){__VA_ARGS__}) / sizeof(term)
#define NO_TERMS NULL, 0

struct draft draft_step(struct search *search, struct goal goal, enum rule_name rule,
                        const term *arg, size_t count);
/* The same, for a rule whose premises depend on its tree, which must be all of one piece. */
struct draft draft_tree_step(struct search *search, struct goal goal, enum rule_name rule,
                             const term *arg, size_t count, const struct tree *tree);
bool draft_is_open(const struct draft *draft);
/* Gives the next premise its proof, or else fails as that did. */
void draft_give(struct draft *draft, struct result result);
/* Of a draft that is no longer open. */
struct result draft_result(const struct draft *draft);
/* Proves the premises that come before the goal's own successor, which is the last premise unless
 * that was plainly true. */
void draft_side(struct search *search, struct draft *draft, prover *how);
struct result draft_finish(struct search *search, struct draft *draft, prover *how);
/* Applies a rule and proves all its premises. */
struct result by(struct search *search, struct goal goal, enum rule_name rule, const term *arg,
                 size_t count);
/* Proves the goal by `how`, with a fact whose proof is at hand, if it is. */
struct result by_lemma(struct search *search, struct goal goal, term fact, struct result of_fact,
                       prover *how);

static inline struct goal goal_of(struct region *region, term claim)
{
    return (struct goal){region, claim};
}

/* A variable that the region does not have, named after `hint`. */
term fresh_variable(struct search *search, const struct region *region, const char *hint,
                    bool integer);
/* A variable for a quantity that is known only by its bounds, and is never split. */
term fresh_remainder(struct search *search);
bool is_remainder(term variable);

/* Takes fuel; false if there is none left, or no time. */
bool spend(struct search *search, double fuel);
void note_shortage(struct search *search, enum shortage shortage);
/* Whether the goal is still open after this result, and there is fuel to try something else. */
bool worth_going_on(struct search *search, struct result result);
/* A result that is stuck, out of fuel or, for a counterexample, false. */
struct result failed(struct search *search, struct failure failure);
const struct pin *pin_add(struct search *search, const struct pin *point, term variable,
                          term value);
/* Notes a point, which should extend search->pins. */
void suspect_add(struct search *search, const struct pin *point);
/* The region with a new variable strictly between the ends of a range. */
struct region *region_inside(const struct region *region, term variable, term range);
uint64_t region_hash(const struct region *region);
struct term_list subterms(struct search *search, term t, uint64_t kinds);

#define HEAD_KINDS                                                                                 \
    (TERM_BIT(TERM_SUP) | TERM_BIT(TERM_INF) | TERM_BIT(TERM_INTEGRAL) | TERM_BIT(TERM_SUM) |      \
     TERM_BIT(TERM_PRODUCT) | TERM_BIT(TERM_LEAST) | TERM_BIT(TERM_DERIVATIVE) |                   \
     TERM_BIT(TERM_LIMIT) | TERM_BIT(TERM_SEQUENCE) | TERM_BIT(TERM_EIGENVALUE) |                  \
     TERM_BIT(TERM_SPECTRAL_RADIUS) | TERM_BIT(TERM_DISTANCE) | TERM_BIT(TERM_MIXING_TIME) |       \
     TERM_BIT(TERM_MINORIZATION))
#define VARIABLES TERM_BIT(TERM_VARIABLE)

/* The lines of a proof, from `verdict` to `qed`. */
void proof_write(FILE *out, const char *verdict, const struct proof *proof);
