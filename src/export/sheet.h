/* A surface that draws with cairo: antialiased on an image, or as paths on a vector page.
 *
 * Lines that meet are joined, and everything is clipped first, since cairo's coordinates are only
 * 24 bits wide. */
#ifndef FROND_EXPORT_SHEET_H
#define FROND_EXPORT_SHEET_H

#include <cairo.h>

#include "export/stamp.h"
#include "export/task.h"

/* Draws the task's page and picture on a target of its size. */
enum outcome sheet_draw(struct writing_task *task, cairo_surface_t *target);

/* ---- Shared by the sheet's own files ---- */

enum { SHEET_MAX_PATH_POINTS = 50000 }; /* XML readers refuse much longer ones */

struct sheet {
	struct surface surface;
	struct writing_task *task;
	cairo_t *cairo;
	struct page page;

	/* The lines again, on dots smaller than a line is wide, to tell what is covered. */
	struct canvas *shadow;
	double shadow_scale;
	struct stamp stamp; /* without pixels on a vector page */
	size_t stroke_count;

	/* The path that is being gathered. */
	struct pen pen;
	color_t color;
	size_t point_count;
	struct point end;
};

/* Accounts for what cairo keeps of a vector page until it is finished. */
bool sheet_charge(struct sheet *sheet, size_t bytes);
color_t sheet_legible(const struct sheet *sheet, color_t color);
/* Strokes or fills the path that has been gathered, if there is one. */
void sheet_paint(struct sheet *sheet, color_t color, void (*paint)(cairo_t *));
void sheet_finish_stroke(struct sheet *sheet);
void sheet_raster(struct surface *surface, const struct raster *raster);

#endif
