/* Fills a window of pixels from cells, in time that follows the pixels when they are in a tree. */
#ifndef FROND_AUTOMATON_SAMPLER_H
#define FROND_AUTOMATON_SAMPLER_H

#include "automaton/quadtree.h"
#include "automaton/sheet.h"
#include "automaton/universe.h"

/* Both as universe_draw. A pixel shows the greatest state among its cells, or when it is as large
 * as a page of a tree, one that is common there. */
void sampler_draw_sheet(const struct sheet *, const struct window *);
void sampler_draw_root(const struct root *, const struct window *);

#endif
