/* A player's insides, for the files that make it up and for the worker. */
#ifndef FROND_PLAYER_PLAYER_PRIVATE_H
#define FROND_PLAYER_PLAYER_PRIVATE_H

#include "frond/player.h"
#include "player/camera.h"
#include "player/history.h"

/* A run that an edit ended, kept so that undo can bring it back. */
struct ended_run {
	struct run run;
	struct run_context context;
	struct history history;
	struct document *document;
};

struct player {
	struct run_context context; /* of the present run */
	int next_fit_width, next_fit_height;
	struct arena folders;      /* every one that a state may still borrow */
	struct document *document; /* the latest; in the past, `run` may be on an older one */
	struct run run;
	double time_s;
	struct camera camera;

	bool keeps_history;
	struct history history;
	struct ended_run *ended; /* or NULL */
	double unrecorded_s;     /* spent stepping since the last checkpoint */
	double recording_s;      /* that the last one took */
	bool is_retyping;        /* the newest of history.edits is from before this line was touched */
};

bool player_has_history(const struct player *player);
/* Starts `document` at generation 0. Unless done, the present run goes on. */
enum outcome player_start(struct player *player, struct document *document, uint64_t seed,
                          bool keeps_ended, struct job *job);
/* Goes back to the run that an edit ended, if it had this text. */
bool player_resume_ended(struct player *player, struct slice text);

/* The two halves of player_draw. A partial aim leaves the camera on what has been found so far. */
enum outcome player_aim(struct player *player, const struct surface *surface, double aspect,
                        struct job *job);
enum outcome player_draw_aimed(struct player *player, struct surface *surface,
                               const struct marks *marks, bool resume, struct job *job);

#endif
