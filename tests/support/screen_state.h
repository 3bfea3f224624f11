/* What the two halves of the screen harness share: screen.c runs the program, and screen_view.c
 * reads the terminal. */
#ifndef FROND_TESTS_SUPPORT_SCREEN_STATE_H
#define FROND_TESTS_SUPPORT_SCREEN_STATE_H

#include <termios.h>
#include <vterm.h>

#include "support/screen.h"

struct reply {
	double due_s;
	char bytes[48];
};

struct screen {
	struct screen_options options;
	char *own_folder;
	pid_t process;
	bool has_exited;
	int exit_status;
	int master, slave; /* the slave stays open, so that its modes and input outlive the program */
	struct termios first_modes;

	VTerm *terminal;
	bool shows_cursor, is_alternate, reports_mouse;
	struct text output;
	size_t fed_length;               /* how much of the output the terminal has had */
	double carried_bytes, carried_s; /* how much of it the link had carried, and when */
	struct text keys;                /* waiting for room in the device */
	struct reply *replies;
	size_t reply_count, reply_capacity, replies_sent;
	struct text answer; /* the last string that was handed out */
};

#endif
