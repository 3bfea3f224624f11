#include "export/timeline.h"

#include <math.h>

enum {
	SMOOTH_FRAMES_PER_S = 25,
	USUAL_DURATION_S = 6,
	EVERY_GENERATION_FRAMES = 300, /* a range this short skips none */
	MAX_GENERATION_FRAMES = 1000,
};

static void choose_generations(struct timeline *timeline, const struct writing_task *task,
                               double duration_s)
{
	const struct traits *traits = &task->document->traits;
	mpz_set(timeline->first, player_generation(task->player));
	if (task->options.last_generation) {
		mpz_set(timeline->last, task->options.last_generation);
	} else if (traits->runs) {
		mpz_set_d(timeline->last, traits->rate * (duration_s > 0 ? duration_s : USUAL_DURATION_S));
		mpz_add(timeline->last, timeline->last, timeline->first);
	} else {
		mpz_set(timeline->last, timeline->first);
		/* With nothing else to show, it grows. */
		if (!traits->uses_time)
			mpz_set_ui(timeline->first, 0);
	}
}

/* Returns the number of steps from the first generation to the last. */
static size_t choose_stride(struct timeline *timeline, double as_played, size_t most_steps)
{
	mpz_t span;
	mpz_init(span);
	mpz_sub(span, timeline->last, timeline->first);
	mpz_abs(span, span);
	mpz_cdiv_q_ui(timeline->stride, span, most_steps);
	if (mpz_cmp_d(timeline->stride, as_played) < 0)
		mpz_set_d(timeline->stride, as_played);
	mpz_cdiv_q(span, span, timeline->stride);
	size_t steps = mpz_get_ui(span);
	if (mpz_cmp(timeline->last, timeline->first) < 0)
		mpz_neg(timeline->stride, timeline->stride);
	mpz_clear(span);
	return steps;
}

static bool is_short_range(const struct timeline *timeline)
{
	mpz_t span;
	mpz_init(span);
	mpz_sub(span, timeline->last, timeline->first);
	bool is_short = mpz_cmpabs_ui(span, EVERY_GENERATION_FRAMES) <= 0;
	mpz_clear(span);
	return is_short;
}

/* With no duration, the generations come at the document's speed, as far as frames can. */
static void pace_by_rate(struct timeline *timeline, const struct writing_task *task)
{
	double rate = task->document->traits.rate, wanted = task->options.frames_per_s;
	double stride = fmax(floor(rate / (wanted > 0 ? wanted : SMOOTH_FRAMES_PER_S)), 1);
	if (task->options.last_generation && is_short_range(timeline))
		stride = 1;
	timeline->frame_count = choose_stride(timeline, stride, MAX_GENERATION_FRAMES) + 1;
	timeline->step_s =
		1 / (wanted > 0 ? wanted : fmin(fmax(rate / stride, 1), 2 * SMOOTH_FRAMES_PER_S));
}

static void pace_by_duration(struct timeline *timeline, const struct writing_task *task,
                             double duration_s)
{
	double wanted = task->options.frames_per_s;
	size_t frames =
		(size_t)fmax(round(duration_s * (wanted > 0 ? wanted : SMOOTH_FRAMES_PER_S)), 2);
	size_t steps = choose_stride(timeline, 1, frames - 1);
	timeline->frame_count = task->document->traits.uses_time ? frames : steps + 1;
	timeline->step_s = duration_s / (double)timeline->frame_count;
	timeline->frames_a_step = (double)timeline->frame_count / (double)(steps + 1);
}

void timeline_init(struct timeline *timeline, const struct writing_task *task)
{
	double duration_s = task->options.duration_s;
	*timeline = (struct timeline){.frames_a_step = 1, .start_s = player_time(task->player)};
	mpz_inits(timeline->first, timeline->last, timeline->stride, NULL);
	choose_generations(timeline, task, duration_s);
	if (duration_s > 0)
		pace_by_duration(timeline, task, duration_s);
	else if (task->document->traits.uses_time && mpz_cmp(timeline->first, timeline->last) == 0)
		pace_by_duration(timeline, task, USUAL_DURATION_S);
	else
		pace_by_rate(timeline, task);
}

void timeline_clear(struct timeline *timeline)
{
	mpz_clears(timeline->first, timeline->last, timeline->stride, NULL);
}

enum outcome timeline_seek(const struct timeline *timeline, struct writing_task *task, size_t frame)
{
	mpz_t generation;
	mpz_init_set(generation, timeline->first);
	mpz_addmul_ui(generation, timeline->stride,
	              (size_t)(((double)frame + 0.5) / timeline->frames_a_step));
	if (mpz_cmp(generation, timeline->last) * mpz_sgn(timeline->stride) > 0)
		mpz_set(generation, timeline->last);
	player_set_time(task->player, timeline->start_s + timeline->step_s * (double)frame);
	enum outcome outcome = task_seek(task, generation);
	mpz_clear(generation);
	return outcome;
}
