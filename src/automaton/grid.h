/* The bounded grid: every cell of a rectangle, in two bitmaps that take turns.
 *
 * Rules on the 3x3 block go through it a block at a time, several generations deep on a torus or a
 * plane, and skip blocks near which nothing changed. Larger than Life goes down it a row at a time.
 */
#ifndef FROND_AUTOMATON_GRID_H
#define FROND_AUTOMATON_GRID_H

#include "automaton/sheet.h"

/* An empty grid over a finite topology, or NULL when memory is refused. */
struct sheet *grid_new(struct kernel *, const struct topology *);
/* The same for any topology and a Larger than Life rule. Along an infinite side it spans `extent`
 * and room for a few generations, after which its passes make none. */
struct sheet *grid_new_around(struct kernel *, const struct topology *, struct area extent);

#endif
