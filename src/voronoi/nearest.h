/* Brute force on a small tile: measures every point against every candidate, in double precision.
 * This is what defines a label. Every instruction set gives the same ones. */
#ifndef FROND_VORONOI_NEAREST_H
#define FROND_VORONOI_NEAREST_H

#include <stddef.h>

#include "base/cpu.h"
#include "voronoi/diagram.h"

enum { NEAREST_WIDTH = 16, NEAREST_HEIGHT = 4 }; /* the points that are measured together */

/* A site, or where edges wrap, one of its images in the copies of the grid that lie around it. */
struct candidate {
	double x, y, weight;
	uint32_t site;
	int16_t shift_x,
		shift_y; /* from the site to the image; kept apart, because a sum would round */
};

/* Points in rows: number (i, j) is at x + i * step_x, y + j * step_y. */
struct lattice {
	double x, y, step_x, step_y;
	uint32_t width, height;
};

/* Some of a lattice's points. */
struct patch {
	uint32_t left, top, width, height;
};

struct labelling {
	const struct diagram *diagram;
	bool has_weights;
	struct lattice lattice;
	uint32_t *labels; /* of the lattice's rows from `first_row` on */
	uint32_t first_row;
};

struct nearest_kernel {
	/* The candidates are in the order of their sites. */
	void (*decide)(const struct labelling *, struct patch, const struct candidate *, size_t count);
	void (*fill)(const struct labelling *, struct patch, uint32_t site);
};

const struct nearest_kernel *nearest_kernel(enum cpu_level level);

#endif
