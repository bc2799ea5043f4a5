/* Encloses an integral over a box, cell by cell. */
#pragma once

#include "checker/enclosure/grid.h"
#include "checker/enclosure/moments.h"

enum { MAX_GAUSS_POINTS = 1024 };

/* How a cell's integral is enclosed: by its volume times the integrand's range, or its
 * mean, or by a product of Gauss rules. Each is named by its letter in a certificate. */
enum cell_rule { CELL_CRUDE, CELL_AVERAGED, CELL_GAUSS, CELL_RULES };

extern const char cell_rule_letters[CELL_RULES + 1];

/* Where `valid` is certain, `value` holds the integral over the cell. */
struct cell_form {
    slot valid, value;
};

struct cell {
    enum cell_rule rule;
    double box[2 * MAX_INTEGRAL_AXES];
    /* For each axis, the size of its Gauss rule and of its Bernstein ellipse. */
    unsigned points[MAX_INTEGRAL_AXES];
    double ellipse[MAX_INTEGRAL_AXES];
};

struct quadrature {
    struct tape *tape;
    struct scene *fixed;
    term integrand;
    size_t count;
    struct axis axes[MAX_INTEGRAL_AXES];
    /* Inputs. */
    slot lo[MAX_INTEGRAL_AXES], hi[MAX_INTEGRAL_AXES], points[MAX_INTEGRAL_AXES],
        ellipse[MAX_INTEGRAL_AXES], node[MAX_INTEGRAL_AXES], weight[MAX_INTEGRAL_AXES], sum;
    /* Results for a cell: `analytic` and `modulus` are those of each axis. */
    struct cell_form forms[CELL_GAUSS]; /* all but the first are built on demand */
    slot smooth, error, scale, weighted, term_sum;
    slot analytic[MAX_INTEGRAL_AXES], modulus[MAX_INTEGRAL_AXES];
    struct scene *cell, *somewhere; /* the latter is a point off the cell's diagonals */
    slot middle[MAX_INTEGRAL_AXES], half[MAX_INTEGRAL_AXES], volume;
    struct averager averager;

    struct machine *machine;
    struct program form_programs[CELL_GAUSS], error_program, node_program;
    struct table rules;
};

/* Sets up an integral, with the integrals directly inside it. A range whose ends are not constant
 * or not in order becomes [0, 1]. False if a range is infinite or there are too many. */
bool quadrature_init(struct quadrature *q, struct region *region, term integral,
                     struct arena *arena);
void quadrature_prepare(struct quadrature *q, struct arena *arena, const struct arithmetic *fast,
                        long precision);
/* For any rule but Gauss's. */
struct cell_form quadrature_form(struct quadrature *q, enum cell_rule rule);
void quadrature_whole(const struct quadrature *q, double *box);
/* A box in each lane; the first stands in for any that are missing. */
void quadrature_load_boxes(const struct quadrature *q, struct machine *machine,
                           double (*boxes)[2 * MAX_INTEGRAL_AXES], size_t count);
void quadrature_load(const struct quadrature *q, struct machine *machine, const struct cell *cell);

/* Adds the cell's integral to `total`, less its Gauss sum if `error_only`. False if the integrand
 * is not shown to be bounded and almost everywhere defined on the cell, and as smooth as its rule
 * needs. */
bool quadrature_add(struct quadrature *q, const struct cell *cell, bool error_only, mpfi_ptr total);
/* The same for as many cells as there are lanes, by any rule but Gauss's. Stops at the first that
 * fails, and returns the number of those before it. */
size_t quadrature_add_boxes(struct quadrature *q, enum cell_rule rule,
                            double (*boxes)[2 * MAX_INTEGRAL_AXES], size_t count, mpfi_ptr total);

/* The Gauss sum of a cell, as a term. */
term quadrature_term(const struct quadrature *q, const struct cell *cell);
