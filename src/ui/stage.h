/* A worker and the last frame taken from it: the preview, the gallery's and each variation's. */
#ifndef FROND_UI_STAGE_H
#define FROND_UI_STAGE_H

#include "frond/worker.h"
#include "ui/look.h"

struct stage {
	struct worker *worker;
	struct frame *frame; /* NULL until the first comes */
	struct display display;
	bool is_overdue; /* the worker is in a step too long to report on, such as a huge parse */
};

bool stage_start(struct stage *stage, struct budget *budget, struct error *error);
void stage_stop(struct stage *stage); /* takes a zeroed stage too */

void stage_open(struct stage *stage, struct slice text, uint64_t revision, const char *folder);
/* Tells the worker only of a change. */
void stage_show(struct stage *stage, const struct display *display);
/* Whether there was a new frame. */
bool stage_take_frame(struct stage *stage);
/* Brings `is_overdue` up to date, and says whether it changed. */
bool stage_tend(struct stage *stage);
double stage_due_s(const struct stage *stage); /* when to tend it again */

/* The last good document, or NULL. */
const struct document *stage_document(const struct stage *stage);
/* A paragraph in the middle of the area. */
void stage_put_notice(struct grid *grid, struct area area, enum look look, struct slice notice);
void stage_draw_picture(const struct stage *stage, struct grid *grid, struct area area);
/* The picture, with its notice if it is empty. */
void stage_draw(const struct stage *stage, struct grid *grid, struct area area);
/* The mistake in the stage's text, if there is one, at the foot of the area. */
void stage_draw_error(const struct stage *stage, struct slice text, struct grid *grid,
                      struct area area);

#endif
