/* Starting a document, and moving through its generations. */
#include "player/player_private.h"

#include <stdlib.h>
#include <string.h>

bool player_has_history(const struct player *player)
{
	return player->keeps_history && player->run.engine->snapshot;
}

static void end_run(struct run *run, struct history *history)
{
	if (!run->state)
		return;
	history_clear(history, run);
	run->engine->destroy(run->state);
	document_release(run->document);
}

static bool forget_ended(struct player *player)
{
	struct ended_run *ended = player->ended;
	if (!ended)
		return false;
	end_run(&ended->run, &ended->history);
	document_release(ended->document);
	free(ended);
	player->ended = NULL;
	return true;
}

static void keep_ended(struct player *player)
{
	const struct budget *budget = player->context.budget;
	forget_ended(player);
	if (!player_has_history(player) || budget->used_bytes > budget->limit_bytes / 4)
		return;
	player->ended = memory_new(1, sizeof(*player->ended));
	*player->ended = (struct ended_run){player->run, player->context, player->history,
	                                    document_keep(player->document)};
	player->run.state = NULL;
	player->history.count = player->history.edit_count = 0;
}

bool player_resume_ended(struct player *player, struct slice text)
{
	struct ended_run *ended = player->ended;
	if (!ended || !slice_same(ended->document->source.text, text))
		return false;
	end_run(&player->run, &player->history);
	player->run = ended->run;
	player->context = ended->context;
	player->history = ended->history;
	player->is_retyping = false;
	ended->run.state = NULL;
	return forget_ended(player);
}

enum outcome player_start(struct player *player, struct document *document, uint64_t seed,
                          bool keeps_ended, struct job *job)
{
	const struct engine *engine = document->engine;
	struct run_context context = player->context;
	context.seed = seed;
	context.fit_width = player->next_fit_width;
	context.fit_height = player->next_fit_height;
	if (player->run.state)
		history_shed(&player->history, &player->run);
	double deadline_s = job->deadline_s;
	job->deadline_s = 0;
	void *state = engine->create(document->model, &context, job);
	bool is_cancelled = job_poll(job) == OUTCOME_CANCELLED;
	job->deadline_s = deadline_s;
	if (!state)
		return is_cancelled ? OUTCOME_CANCELLED : OUTCOME_FAILED;

	struct run run = {engine, state, document_keep(document)};
	if (keeps_ended)
		keep_ended(player);
	end_run(&player->run, &player->history);
	player->run = run;
	player->context = context;
	player->is_retyping = false;
	player->unrecorded_s = 0;
	if (player->camera.mode == CAMERA_FIT && engine->snapshot)
		camera_refit(&player->camera);
	player_set_time(player, player->time_s);
	if (player_has_history(player))
		history_record(&player->history, &player->run, true);
	return OUTCOME_DONE;
}

struct player *player_new(struct document *document, const struct player_options *options,
                          struct job *job)
{
	struct player *player = memory_new(1, sizeof(*player));
	player->context = (struct run_context){
		.budget = options->budget,
		.cpu = cpu_best_level(),
		.threads = cpu_core_count(),
		.is_watched = options->keeps_history,
		.is_unseen = options->is_unseen,
	};
	player_set_fit_size(player, options->fit_width, options->fit_height);
	player_set_folder(player, options->folder);
	player->document = document_keep(document);
	player->keeps_history = options->keeps_history;
	player->history.allowance_bytes = options->budget->limit_bytes / 16;
	camera_init(&player->camera);
	camera_adopt(&player->camera, document, NULL);
	if (player_start(player, document, document->seed, false, job) == OUTCOME_DONE)
		return player;
	player_free(player);
	return NULL;
}

void player_free(struct player *player)
{
	if (!player)
		return;
	forget_ended(player);
	end_run(&player->run, &player->history);
	camera_clear(&player->camera);
	document_release(player->document);
	arena_free(&player->folders);
	free(player);
}

enum outcome player_restart(struct player *player, uint64_t seed, struct job *job)
{
	return player_start(player, player->document, seed, false, job);
}

void player_set_fit_size(struct player *player, int width, int height)
{
	player->next_fit_width = width;
	player->next_fit_height = height;
}

void player_set_folder(struct player *player, const char *folder)
{
	player->context.folder = folder ? arena_string(&player->folders, folder, strlen(folder)) : NULL;
}

struct document *player_document(const struct player *player)
{
	return player->document;
}

void *player_state(const struct player *player)
{
	return player->run.state;
}

mpz_srcptr player_generation(const struct player *player)
{
	return player->run.engine->generation(player->run.state);
}

double player_time(const struct player *player)
{
	return player->time_s;
}

uint64_t player_seed(const struct player *player)
{
	return player->context.seed;
}

void player_set_time(struct player *player, double time_s)
{
	player->time_s = time_s;
	if (player->run.engine->set_time)
		player->run.engine->set_time(player->run.state, time_s);
}

/* Gets to the latest known state from which stepping forwards arrives at `generation`. */
static enum outcome rewind_for(struct player *player, const mpz_t generation, struct job *job)
{
	const struct checkpoint *checkpoint = history_before(&player->history, generation);
	bool is_behind = mpz_cmp(generation, player_generation(player)) < 0;
	if (checkpoint &&
	    (is_behind || mpz_cmp(checkpoint->generation, player_generation(player)) > 0)) {
		player->unrecorded_s = 0;
		if (checkpoint_restore(checkpoint, &player->run))
			return OUTCOME_DONE;
		budget_refuse(player->context.budget, &job->error, "going back");
		return OUTCOME_FAILED;
	}
	return is_behind ? player_restart(player, player->context.seed, job) : OUTCOME_DONE;
}

/* Often enough that stepping back is quick, and seldom enough that it costs a small share. */
static void record_if_due(struct player *player, double spent_s)
{
	player->unrecorded_s += spent_s;
	if (player->unrecorded_s < 0.015 || player->unrecorded_s < 20 * player->recording_s)
		return;
	double start_s = job_clock_s();
	history_record(&player->history, &player->run, false);
	player->recording_s = job_clock_s() - start_s;
	player->unrecorded_s = 0;
}

enum outcome player_seek(struct player *player, const mpz_t generation, struct job *job)
{
	if (!document_allows(player->document, generation, &job->error))
		return OUTCOME_FAILED;
	const struct engine *engine = player->run.engine;
	enum outcome outcome = engine->snapshot ? rewind_for(player, generation, job) : OUTCOME_DONE;
	if (outcome != OUTCOME_DONE)
		return outcome;
	double start_s = job_clock_s();
	outcome = engine->seek(player->run.state, generation, job);
	if (!player_has_history(player))
		return outcome;
	if (outcome != OUTCOME_FAILED)
		record_if_due(player, job_clock_s() - start_s);
	else if (forget_ended(player) || history_shed(&player->history, &player->run))
		outcome = engine->seek(player->run.state, generation, job);
	return outcome;
}

enum outcome player_stats(struct player *player, enum stats_detail detail, struct text *lines,
                          struct job *job)
{
	text_printf(lines, "kind: %s\ngeneration: ", player->run.engine->name);
	number_append(lines, player_generation(player));
	text_append_string(lines, "\n");
	return player->run.engine->stats(player->run.state, detail, lines, job);
}
