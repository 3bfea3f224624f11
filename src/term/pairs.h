/* Styles as ncurses wants them: attributes, and colour pairs that are made as they are needed. */
#ifndef FROND_TERM_PAIRS_H
#define FROND_TERM_PAIRS_H

#include <curses.h>

#include "term/grid.h"
#include "term/profile.h"

enum { PAIRS_CACHE_BITS = 14 };

struct pairs {
	enum color_depth depth;
	bool has_italics;
	int highest;
	/* ncurses finds a pair in a tree, which is the slowest part of a 24-bit frame. */
	struct pairs_entry {
		color_t ink, paper;
		int pair; /* 0 in an empty entry */
	} cache[1 << PAIRS_CACHE_BITS];
};

/* Call it on a zeroed one, once ncurses has a screen. */
void pairs_start(struct pairs *pairs, const struct profile *profile);
/* Forgets every pair, so no cell may go on using one. */
void pairs_reset(struct pairs *pairs);
/* Whether a screen of this many cells could run out before the next reset. */
bool pairs_run_low(const struct pairs *pairs, int cell_count);
cchar_t pairs_dress(struct pairs *pairs, const wchar_t *characters, struct style style);

#endif
