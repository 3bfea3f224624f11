#include "ui/export_task.h"

#include <math.h>
#include <stdlib.h>

#include "ui/app.h"

static const double report_interval_s = 0.1;

struct export_task {
	struct export_options options;
	struct marks marks;
	mpz_t last_generation;
	char *path, *source_path, *source_folder;
	atomic_int percent; /* the one field that both threads touch */
};

static void report(void *context, double progress)
{
	((struct export_task *)context)->percent = (int)(progress * 100);
}

static enum outcome run(void *context, struct player *player, struct job *job)
{
	struct export_task *task = context;
	task->marks.scheme = document_scheme(player_document(player), task->marks.scheme);
	/* A fitted view may have widened while it played; the command fits this picture alone. */
	task->options.ignores_view_shape = player_fit_afresh(player);
	return export_file(player, &task->options, task->path,
	                   (struct export_source){task->source_path, task->source_folder}, job);
}

void export_task_start(struct app *app, const struct export_options *options, const char *path)
{
	struct export_task *task = memory_new(1, sizeof *task);
	task->options = *options;
	mpz_init(task->last_generation);
	if (options->last_generation) {
		mpz_set(task->last_generation, options->last_generation);
		task->options.last_generation = task->last_generation;
	}
	task->marks =
		(struct marks){.scheme = app->preview.scheme, .flips_ghost = app->preview.flips_ghost};
	task->options.marks = &task->marks;
	task->options.report = report;
	task->options.report_context = task;
	task->path = memory_copy_string(path);
	task->source_path = memory_copy_string(text_string(&app->desk.origin.path));
	task->source_folder = memory_copy_string(text_string(&app->desk.origin.folder));
	app->export_task = task;
	app_send(app, (struct command){.kind = COMMAND_CALL, .call = run, .context = task});
}

double export_task_tend(struct app *app)
{
	if (!app->export_task)
		return INFINITY;
	app_say(app, "Writing %s: %d%%  (^C cancels)", app->export_task->path,
	        (int)app->export_task->percent);
	return job_clock_s() + report_interval_s;
}

void export_task_finish(struct app *app, const struct reply *reply)
{
	if (reply->outcome == OUTCOME_DONE)
		app_say(app, "Wrote %s", app->export_task->path);
	else if (reply->outcome == OUTCOME_FAILED)
		app_complain(app, &reply->error);
	else
		app_say(app, "Cancelled: nothing was written");
	export_task_free(app->export_task);
	app->export_task = NULL;
}

void export_task_free(struct export_task *task)
{
	if (!task)
		return;
	mpz_clear(task->last_generation);
	free(task->path);
	free(task->source_path);
	free(task->source_folder);
	free(task);
}
