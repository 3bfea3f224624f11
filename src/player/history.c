#include "player/history.h"

#include <math.h>
#include <string.h>

bool checkpoint_take(struct checkpoint *checkpoint, const struct run *run)
{
	*checkpoint = (struct checkpoint){0};
	checkpoint->snapshot = run->engine->snapshot(run->state, &checkpoint->bytes);
	if (!checkpoint->snapshot)
		return false;
	mpz_init_set(checkpoint->generation, run->engine->generation(run->state));
	checkpoint->document = document_keep(run->document);
	return true;
}

bool checkpoint_restore(const struct checkpoint *checkpoint, struct run *run)
{
	if (!run->engine->restore(run->state, checkpoint->document->model, checkpoint->snapshot))
		return false;
	document_replace(&run->document, checkpoint->document);
	return true;
}

void checkpoint_drop(struct checkpoint *checkpoint, const struct run *run)
{
	run->engine->forget(run->state, checkpoint->snapshot);
	document_release(checkpoint->document);
	mpz_clear(checkpoint->generation);
}

static void remove_at(struct checkpoint *row, size_t *count, size_t index, const struct run *run)
{
	checkpoint_drop(&row[index], run);
	--*count;
	memmove(&row[index], &row[index + 1], (*count - index) * sizeof(*row));
}

void history_keep_edits(struct history *history, const struct run *run, size_t count)
{
	while (history->edit_count > count)
		checkpoint_drop(&history->edits[--history->edit_count], run);
}

void history_clear(struct history *history, const struct run *run)
{
	history_keep_edits(history, run, 0);
	while (history->count)
		checkpoint_drop(&history->timeline[--history->count], run);
}

static size_t total_bytes(const struct checkpoint *row, size_t count)
{
	size_t bytes = 0;
	for (size_t i = 0; i < count; i++)
		bytes += row[i].bytes;
	return bytes;
}

static double log_distance(const mpz_t a, const mpz_t b)
{
	mpz_t difference;
	mpz_init(difference);
	mpz_sub(difference, a, b);
	long exponent = 0;
	double fraction = fabs(mpz_get_d_2exp(&exponent, difference));
	mpz_clear(difference);
	return log2(fraction + 0.5) + (double)exponent;
}

/* The checkpoint whose loss leaves the smallest gap for its distance from the present, so that gaps
 * widen with age. With none to spare it is the oldest, and the past begins later. */
static size_t least_missed(const struct history *history, const mpz_t present)
{
	const struct checkpoint *timeline = history->timeline;
	size_t chosen = 0;
	double least = INFINITY;
	for (size_t i = 1; i < history->count; i++) {
		if (timeline[i].is_pinned)
			continue;
		size_t next = i + 1 < history->count ? i + 1 : i;
		double loss = log_distance(timeline[next].generation, timeline[i - 1].generation) -
		              log_distance(timeline[i].generation, present);
		if (loss < least) {
			least = loss;
			chosen = i;
		}
	}
	return chosen;
}

static void thin(struct history *history, const struct run *run)
{
	enum { MOST_UNPINNED = 48 };
	for (;;) {
		size_t unpinned = 0;
		for (size_t i = 0; i < history->count; i++)
			unpinned += !history->timeline[i].is_pinned;
		bool is_over = unpinned > MOST_UNPINNED || history->count > HISTORY_MOST_CHECKPOINTS ||
		               total_bytes(history->timeline, history->count) > history->allowance_bytes;
		if (!is_over || history->count <= 1)
			return;
		remove_at(history->timeline, &history->count,
		          least_missed(history, run->engine->generation(run->state)), run);
	}
}

void history_record(struct history *history, const struct run *run, bool pins)
{
	struct checkpoint *timeline = history->timeline;
	mpz_srcptr present = run->engine->generation(run->state);
	size_t index = 0;
	while (index < history->count && mpz_cmp(timeline[index].generation, present) < 0)
		index++;
	while (pins && history->count > index)
		checkpoint_drop(&timeline[--history->count], run);
	if (index < history->count && mpz_cmp(timeline[index].generation, present) == 0)
		return;
	struct checkpoint checkpoint;
	if (!checkpoint_take(&checkpoint, run)) {
		/* Without this pin, replaying would show a past that never was. */
		if (pins)
			history_clear(history, run);
		return;
	}
	checkpoint.is_pinned = pins;
	memmove(&timeline[index + 1], &timeline[index],
	        (history->count++ - index) * sizeof(checkpoint));
	timeline[index] = checkpoint;
	thin(history, run);
}

bool history_shed(struct history *history, const struct run *run)
{
	size_t count = history->count;
	for (size_t i = count; i-- > 1;)
		if (!history->timeline[i].is_pinned)
			remove_at(history->timeline, &history->count, i, run);
	return history->count < count;
}

void history_rename(struct history *history, const struct document *old, struct document *document)
{
	for (size_t i = 0; i < history->count; i++)
		if (history->timeline[i].document == old)
			document_replace(&history->timeline[i].document, document);
}

const struct checkpoint *history_before(const struct history *history, const mpz_t generation)
{
	for (size_t i = history->count; i-- > 0;)
		if (mpz_cmp(history->timeline[i].generation, generation) <= 0)
			return &history->timeline[i];
	return NULL;
}

void history_push_edit(struct history *history, const struct run *run,
                       const struct checkpoint *before)
{
	while (history->edit_count == HISTORY_MOST_EDITS ||
	       total_bytes(history->edits, history->edit_count) > history->allowance_bytes)
		remove_at(history->edits, &history->edit_count, 0, run);
	history->edits[history->edit_count++] = *before;
}
