/* What the files that make up a universe share. Nothing else includes this. */
#ifndef FROND_AUTOMATON_UNIVERSE_PARTS_H
#define FROND_AUTOMATON_UNIVERSE_PARTS_H

#include "automaton/packing.h"
#include "automaton/quadtree.h"
#include "automaton/referee.h"
#include "automaton/universe.h"

/* An earlier state of a grid, to see whether it comes round again (Brent's method). */
struct landmark {
	struct packing *cells;
	uint64_t age, lifetime; /* in generations */
};

struct universe {
	struct universe_options options;
	struct topology topology;
	struct kernel *kernel;
	mpz_t generation;

	/* The cells are in one of these, as `method` says. */
	enum method method;
	struct sheet *sheet;
	struct root *root;

	struct referee referee;
	int boldest_exponent; /* of HashLife's next leap */
	struct landmark landmark;
};

bool universe_suits_hashlife(const struct universe *, const struct kernel *);
/* Moves the cells. False when memory is refused. A grid over a topology with an infinite side is a
 * window round the cells, which each such move makes anew. */
bool universe_move_to(struct universe *, enum method);
void universe_drop_landmark(struct universe *);

#endif
