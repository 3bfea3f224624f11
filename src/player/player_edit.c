/* What edits and strokes do to a system that is running. */
#include "player/player_private.h"

/* The state from before the edit that this one retypes or undoes, or NULL. */
static const struct checkpoint *state_to_bring_back(struct player *player,
                                                    const struct document *document,
                                                    enum edit_kind kind, bool *is_undone)
{
	struct history *history = &player->history;
	for (size_t i = history->edit_count; kind == EDIT_UNDO && i-- > 0;) {
		if (slice_same(history->edits[i].document->source.text, document->source.text)) {
			history_keep_edits(history, &player->run, i + 1);
			*is_undone = true;
			return &history->edits[i];
		}
	}
	bool is_retyping = player->is_retyping && kind != EDIT_FIRST && history->edit_count;
	const struct checkpoint *newest = is_retyping ? &history->edits[history->edit_count - 1] : NULL;
	/* Once the user has stepped back past it, the line's checkpoint lies in the future. */
	return newest && mpz_cmp(newest->generation, player_generation(player)) <= 0 ? newest : NULL;
}

static enum update update_run(struct run *run, struct document *document, struct job *job)
{
	enum update update = run->engine->update(run->state, document->model, job);
	if (update == UPDATE_SAME || update == UPDATE_APPLIED)
		document_replace(&run->document, document);
	return update;
}

static enum update update_from(struct player *player, const struct checkpoint *before,
                               struct document *document, struct job *job)
{
	struct run *run = &player->run;
	if (!checkpoint_restore(before, run)) {
		budget_refuse(player->context.budget, &job->error, "going back");
		return UPDATE_FAILED;
	}
	enum update update = update_run(run, document, job);
	history_record(&player->history, run, true);
	return update;
}

static enum update update_present(struct player *player, struct document *document, struct job *job)
{
	struct run *run = &player->run;
	struct checkpoint before;
	bool has_before = checkpoint_take(&before, run);
	struct document *old = document_keep(run->document);
	enum update update = update_run(run, document, job);
	player->is_retyping = has_before && update == UPDATE_APPLIED;
	if (player->is_retyping)
		history_push_edit(&player->history, run, &before);
	else if (has_before)
		checkpoint_drop(&before, run);
	if (update == UPDATE_SAME)
		history_rename(&player->history, old, document);
	if (update == UPDATE_APPLIED)
		history_record(&player->history, run, true);
	document_release(old);
	return update;
}

static enum update update_with_history(struct player *player, struct document *document,
                                       enum edit_kind kind, mpz_t goal, struct job *job)
{
	bool is_undone = false;
	const struct checkpoint *before = state_to_bring_back(player, document, kind, &is_undone);
	if (!before)
		return update_present(player, document, job);
	enum update update = update_from(player, before, document, job);
	if (is_undone) {
		mpz_set(goal, player_generation(player));
		history_keep_edits(&player->history, &player->run,
		                   player->history.edit_count ? player->history.edit_count - 1 : 0);
		player->is_retyping = false;
	}
	return update;
}

static enum outcome move_to(struct player *player, struct document *document, enum edit_kind kind,
                            mpz_t goal, struct job *job)
{
	const struct engine *engine = document->engine;
	bool is_same_kind = engine == player->run.engine;
	uint64_t seed =
		document->seed == player->document->seed ? player->context.seed : document->seed;
	enum update update = UPDATE_RESTART;
	if (is_same_kind && engine->update && seed == player->context.seed)
		update = player_has_history(player) ? update_with_history(player, document, kind, goal, job)
		                                    : update_run(&player->run, document, job);
	if (update == UPDATE_FAILED)
		return job_poll(job) == OUTCOME_CANCELLED ? OUTCOME_CANCELLED : OUTCOME_FAILED;
	enum outcome outcome = update == UPDATE_RESTART
	                           ? player_start(player, document, seed, kind == EDIT_FIRST, job)
	                           : OUTCOME_DONE;
	if (outcome != OUTCOME_DONE)
		return outcome;
	bool asks_anew = mpz_cmp(document->generation, player->document->generation) != 0;
	if (is_same_kind ? asks_anew : !document->traits.runs)
		mpz_set(goal, document->generation);
	else if (update == UPDATE_RESTART && document->traits.runs)
		mpz_set_ui(goal, 0);
	return OUTCOME_DONE;
}

enum outcome player_edit(struct player *player, struct document *document, enum edit_kind kind,
                         mpz_t goal, struct job *job)
{
	if (kind == EDIT_UNDO && player_resume_ended(player, document->source.text)) {
		/* It is not a new seed or generation that this text asks for. */
		camera_adopt(&player->camera, document, player->document);
		document_replace(&player->document, document);
		mpz_set(goal, player_generation(player));
	}
	enum outcome outcome = move_to(player, document, kind, goal, job);
	if (outcome != OUTCOME_DONE)
		return outcome;
	camera_adopt(&player->camera, document, player->document);
	document_replace(&player->document, document);
	return OUTCOME_DONE;
}

enum outcome player_paint(struct player *player, const struct stroke *stroke,
                          struct changes *changes, struct job *job)
{
	struct run *run = &player->run;
	/* The cells must not slide from under the brush as the pattern grows. */
	if (player->camera.view.fit == FIT_CELLS)
		player->camera.mode = CAMERA_FREE;
	struct checkpoint before;
	if (stroke->begins && player_has_history(player) && checkpoint_take(&before, run))
		history_push_edit(&player->history, run, &before);
	enum outcome outcome =
		run->engine->paint(run->state, &player->camera.view, stroke, changes, job);
	player->is_retyping = false;
	if (player_has_history(player))
		history_record(&player->history, run, true);
	return outcome;
}
