/* The past of a running system, as the user saw it.
 *
 * The timeline is a row of checkpoints, by generation. A pinned one marks a start, an edit or a
 * stroke: stepping from an earlier checkpoint would not arrive at it, so it is restored whenever it
 * is reached. The others only save time, and are thinned out. Beside the timeline lie the states
 * from just before recent edits, for retyping and undo. */
#ifndef FROND_PLAYER_HISTORY_H
#define FROND_PLAYER_HISTORY_H

#include "frond/document.h"

enum { HISTORY_MOST_CHECKPOINTS = 256, HISTORY_MOST_EDITS = 16 };

struct checkpoint {
	mpz_t generation;
	struct document *document; /* that was running */
	void *snapshot;
	size_t bytes;
	bool is_pinned;
};

/* An engine's state, and the document whose model it borrows. */
struct run {
	const struct engine *engine;
	void *state;
	struct document *document;
};

struct history {
	size_t allowance_bytes;
	struct checkpoint timeline[HISTORY_MOST_CHECKPOINTS + 1];
	size_t count;
	struct checkpoint edits[HISTORY_MOST_EDITS];
	size_t edit_count;
};

/* These two fail when memory is short. */
bool checkpoint_take(struct checkpoint *checkpoint, const struct run *run);
bool checkpoint_restore(const struct checkpoint *checkpoint, struct run *run);
void checkpoint_drop(struct checkpoint *checkpoint, const struct run *run);

void history_clear(struct history *history, const struct run *run);
/* Adds the present to the timeline. Pinning it drops the future, which can no longer follow. */
void history_record(struct history *history, const struct run *run, bool pins);
/* Drops all that only saves time. False if there was none. */
bool history_shed(struct history *history, const struct run *run);
/* Puts one document in another's place, where the two evolve alike. */
void history_rename(struct history *history, const struct document *old, struct document *document);

/* The last checkpoint at or before a generation, or NULL. */
const struct checkpoint *history_before(const struct history *history, const mpz_t generation);

/* Takes over the checkpoint, as the newest of `edits`. */
void history_push_edit(struct history *history, const struct run *run,
                       const struct checkpoint *before);
void history_keep_edits(struct history *history, const struct run *run, size_t count);

#endif
