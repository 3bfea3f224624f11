/* The one way out to the terminal. Text passes at once, pictures when the pacer lets them, and a
 * device that takes no more never blocks the program. */
#ifndef FROND_TERM_GATE_H
#define FROND_TERM_GATE_H

#include "term/pacer.h"
#include "term/painter.h"
#include "term/terminal.h"
#include "term/thrift.h"
#include "term/tty.h"

/* Set the first four, and zero the rest. */
struct gate {
	const struct tty *tty;
	const struct profile *profile;
	const struct grid *grid;
	struct painter *painter;

	struct pacer pacer;
	struct thrift thrift;
	struct link_state link;
	struct text staged;         /* for the next write */
	struct text backlog;        /* what the device has not taken yet */
	bool has_text, has_picture; /* the grid may have some that has not been sent */
	size_t frame_bytes;
	double frame_start_s, last_frame_end_s;
	double chosen_bits; /* the user's budget, or 0 */
	bool hides_link;
	double next_look_s; /* when to find that out again */
	double status_s;    /* when the link's rate was last put into words */
};

void gate_free(struct gate *gate);
/* Sends what is staged and what the link allows of the grid, and brings `link` up to date. Returns
 * when to call it again if nothing else happens, or INFINITY. */
double gate_pump(struct gate *gate);
/* Sends what is staged, and nothing of the grid. */
void gate_send(struct gate *gate);

#endif
