/* A rule made ready to run on a block of cells. The bounded grid, the tiles and HashLife all step
 * through this, so each family of rules is written once:
 *
 * - Conway's rule is an adder, and other 3x3 rules are compiled circuits;
 * - Larger than Life takes running sums;
 * - Generations adds a counter to either, in further bit planes;
 * - a rule tree is walked for each cell near a change. */
#ifndef FROND_AUTOMATON_KERNEL_H
#define FROND_AUTOMATON_KERNEL_H

#include "automaton/counter.h"

struct kernel {
	const struct rule *rule; /* borrowed; may be replaced by an equal one */
	const struct vector_ops *ops;
	struct budget *budget;
	int planes, reach;
	int most_generations; /* that a block's core survives; 0 if the rule reaches past the halo */
	bool alternates;      /* odd and even generations differ */
	/* A rough, repeatable clock of the work done with it. Methods add their own work, and are
	 * compared and polled by it. */
	uint64_t work_ns;

	struct circuit circuits[2];
	uint64_t *wires;
	struct counter *counter;
};

/* NULL when memory is refused. */
struct kernel *kernel_new(const struct rule *, enum cpu_level, struct budget *);
void kernel_free(struct kernel *);

/* Takes a block through one or more generations, of which the first is odd or not. The result is
 * right except within `generations * reach` of the edges. `out` may be `in`. */
void kernel_run(struct kernel *, uint64_t *out, const uint64_t *in, int generations, bool is_odd);
/* What that would add to work_ns for one generation of a busy block. */
uint64_t kernel_generation_ns(const struct kernel *);

#endif
