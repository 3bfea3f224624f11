/* How the screen's own text looks. The colours are middle tones, which read on light and dark, and
 * whatever matters also differs in an attribute, which survives NO_COLOR. */
#ifndef FROND_UI_LOOK_H
#define FROND_UI_LOOK_H

#include "term/grid.h"

enum look {
	LOOK_PLAIN,
	LOOK_QUIET, /* borders, comments and remarks */
	LOOK_STRONG,
	LOOK_CHOSEN, /* the focused panel's title, a selection, the current item */
	LOOK_PRESS,  /* the name of a key to press */
	LOOK_HINT,
	LOOK_MATCH,
	LOOK_ERROR,
	LOOK_WARNING,
	LOOK_SETTING,
	LOOK_NUMBER,
	LOOK_SIGN,
};

struct style look_style(enum look look);
/* The same in the editor and in the word panel. */
struct style look_of_production(int production);
/* Turns dim text grey where there is a grey: on a light theme, many terminals do not dim black.
 * With only the basic colours, swaps those that the theme would swallow. */
void look_adapt(struct grid *grid, enum color_depth depth, enum theme theme);

#endif
