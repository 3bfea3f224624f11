#include "ui/stage.h"

#include <math.h>

#include "edit/motion.h"
#include "ui/line.h"
#include "ui/mistake.h"

static const double patience_s = 0.1;

bool stage_start(struct stage *stage, struct budget *budget, struct error *error)
{
	*stage = (struct stage){.worker = worker_new(budget)};
	return stage->worker || error_set(error, "the system has no thread to spare");
}

static void keep_frame(struct stage *stage, struct frame *frame)
{
	frame_free(stage->frame);
	stage->frame = frame;
}

void stage_stop(struct stage *stage)
{
	keep_frame(stage, NULL);
	worker_free(stage->worker);
	stage->worker = NULL;
}

void stage_open(struct stage *stage, struct slice text, uint64_t revision, const char *folder)
{
	keep_frame(stage, NULL);
	worker_open(stage->worker, text, revision, folder);
}

static bool same_display(const struct display *a, const struct display *b)
{
	return canvas_format_equal(&a->format, &b->format) && a->picks_glyphs == b->picks_glyphs &&
	       a->usable_glyphs == b->usable_glyphs && a->scheme == b->scheme &&
	       a->flips_ghost == b->flips_ghost && a->lights_source == b->lights_source &&
	       a->source_offset == b->source_offset && a->lights_word_cursor == b->lights_word_cursor &&
	       a->word_window == b->word_window && a->wants_table == b->wants_table &&
	       a->reseeds == b->reseeds;
}

void stage_show(struct stage *stage, const struct display *display)
{
	if (same_display(&stage->display, display))
		return;
	stage->display = *display;
	worker_set_display(stage->worker, display);
}

bool stage_take_frame(struct stage *stage)
{
	struct frame *frame = worker_take_frame(stage->worker);
	if (frame)
		keep_frame(stage, frame);
	return frame != NULL;
}

bool stage_tend(struct stage *stage)
{
	bool was_overdue = stage->is_overdue;
	stage->is_overdue = job_clock_s() > worker_busy_since_s(stage->worker) + patience_s;
	return stage->is_overdue != was_overdue;
}

double stage_due_s(const struct stage *stage)
{
	/* Playback sets the worker going with no word to the front end. */
	bool may_start = stage->frame && (stage->frame->is_playing || stage->frame->is_growing);
	bool rests = isinf(worker_busy_since_s(stage->worker)) && !stage->is_overdue;
	return rests && !may_start ? INFINITY : job_clock_s() + patience_s;
}

const struct document *stage_document(const struct stage *stage)
{
	return stage->frame ? stage->frame->document : NULL;
}

void stage_put_notice(struct grid *grid, struct area area, enum look look, struct slice notice)
{
	int columns = at_most(line_width(notice), at_most(area.columns - 2, 64));
	paragraph_put(grid, area_within(area, columns, paragraph_rows(columns, notice)), look, notice);
}

void stage_draw_picture(const struct stage *stage, struct grid *grid, struct area area)
{
	if (stage->frame && stage->frame->picture.cells)
		grid_put_picture(grid, area, &stage->frame->picture);
}

void stage_draw(const struct stage *stage, struct grid *grid, struct area area)
{
	stage_draw_picture(stage, grid, area);
	/* Growth often starts from a generation that draws nothing. */
	if (stage->frame && !stage->frame->is_growing)
		stage_put_notice(grid, area, LOOK_WARNING, text_slice(&stage->frame->status.notice));
}

void stage_draw_error(const struct stage *stage, struct slice text, struct grid *grid,
                      struct area area)
{
	if (!stage->frame || !stage->frame->has_error)
		return;
	const struct error *error = &stage->frame->error;
	struct text what = {0};
	if (span_exists(error->span) && !error->file[0])
		text_printf(&what, "line %zu: ", motion_line_number(text, error->span.start));
	mistake_append_cause(&what, error);

	struct slice hint = slice_of(error->hint);
	int rows = paragraph_rows(area.columns, text_slice(&what)) + paragraph_rows(area.columns, hint);
	area = area_below(area, area.rows - rows);
	area = area_below(area, paragraph_put(grid, area, LOOK_ERROR, text_slice(&what)));
	paragraph_put(grid, area, LOOK_HINT, hint);
	text_free(&what);
}
