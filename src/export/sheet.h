/* A surface that draws with cairo: antialiased on an image, or as paths on a vector page.
 *
 * Lines that meet are joined, and everything is clipped first, since cairo's coordinates are only
 * 24 bits wide. */
#ifndef FROND_EXPORT_SHEET_H
#define FROND_EXPORT_SHEET_H

#include <cairo.h>

#include "export/task.h"

/* Draws the task's page and picture on a target of its size. */
enum outcome sheet_draw(struct export_task *task, cairo_surface_t *target);

#endif
