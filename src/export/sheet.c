#include "export/sheet.h"

#include <math.h>

#include "draw/clip.h"
#include "draw/sampler.h"

enum {
	/* cairo's rasteriser slows down on longer paths, and XML readers refuse very long ones. */
	IMAGE_PATH_POINTS = 256,
	VECTOR_PATH_POINTS = 50000,
	/* What cairo keeps of a vector page until it is finished. */
	BYTES_PER_POINT = 48,
	BYTES_PER_SHAPE = 1200,
};

#define MAX_WIDTH_PX 1e5
#define JOIN_DISTANCE_PX 1e-3

struct sheet {
	struct surface surface;
	struct export_task *task;
	cairo_t *cairo;
	struct page page;
	double thin_line_px;
	bool is_refused; /* by the budget */
	/* The stroke that is being gathered. */
	struct pen pen;
	size_t point_count;
	struct point end;
};

static bool charge(struct sheet *sheet, size_t bytes)
{
	if (sheet->surface.is_vector && !sheet->is_refused)
		sheet->is_refused = !task_take(sheet->task, bytes);
	return !sheet->is_refused;
}

static color_t on_page(const struct page *page, color_t color)
{
	if (color == COLOR_INK)
		return page->ink;
	return page->is_chosen ? color : color_legible(color, page->theme);
}

static void set_color(cairo_t *cairo, color_t color)
{
	cairo_set_source_rgb(cairo, color_channel(color, 0) / 255.0, color_channel(color, 1) / 255.0,
	                     color_channel(color, 2) / 255.0);
}

/* A filled shape shows in any colour, so only lines are made legible. */
static color_t pen_color(const struct sheet *sheet, const struct pen *pen)
{
	if (pen->layer == LAYER_GHOST)
		return color_mix(on_page(&sheet->page, pen->color), sheet->page.paper, 0.6);
	if (pen->layer == LAYER_FILL && color_is_rgb(pen->color))
		return pen->color;
	return on_page(&sheet->page, pen->color);
}

static double pen_width_px(const struct sheet *sheet, const struct pen *pen)
{
	if (!(pen->width_px > 0))
		return sheet->thin_line_px;
	return fmin(fmax(pen->width_px, sheet->thin_line_px * 0.6), MAX_WIDTH_PX);
}

static void finish_stroke(struct sheet *sheet)
{
	if (sheet->point_count == 0)
		return;
	set_color(sheet->cairo, pen_color(sheet, &sheet->pen));
	cairo_set_line_width(sheet->cairo, pen_width_px(sheet, &sheet->pen));
	if (charge(sheet, BYTES_PER_SHAPE + sheet->point_count * BYTES_PER_POINT))
		cairo_stroke(sheet->cairo);
	else
		cairo_new_path(sheet->cairo);
	sheet->point_count = 0;
}

static void add_line(struct sheet *sheet, struct point from, struct point to)
{
	if (sheet->point_count >= (sheet->surface.is_vector ? VECTOR_PATH_POINTS : IMAGE_PATH_POINTS))
		finish_stroke(sheet);
	if (sheet->point_count == 0 ||
	    fabs(from.x - sheet->end.x) + fabs(from.y - sheet->end.y) > JOIN_DISTANCE_PX) {
		cairo_move_to(sheet->cairo, from.x, from.y);
		sheet->point_count++;
	}
	cairo_line_to(sheet->cairo, to.x, to.y);
	sheet->point_count++;
	sheet->end = to;
}

static void draw_path(struct surface *surface, const struct point *points, size_t count,
                      const struct pen *pen)
{
	struct sheet *sheet = (struct sheet *)surface;
	if (pen->color == COLOR_NONE)
		return;
	if (pen->color != sheet->pen.color || pen->width_px != sheet->pen.width_px ||
	    pen->layer != sheet->pen.layer)
		finish_stroke(sheet);
	sheet->pen = *pen;
	struct clip clip = clip_around(surface, pen_width_px(sheet, pen) / 2);
	for (size_t step = count > 1, i = step; i < count; i++) {
		struct point from = points[i - step], to = points[i];
		if ((clip_holds(&clip, from) && clip_holds(&clip, to)) || clip_line(&clip, &from, &to))
			add_line(sheet, from, to);
	}
}

static void draw_polygon(struct surface *surface, const struct point *points, size_t count,
                         const struct pen *pen)
{
	struct sheet *sheet = (struct sheet *)surface;
	finish_stroke(sheet);
	if (count < 3 || pen->color == COLOR_NONE ||
	    !charge(sheet, BYTES_PER_SHAPE + count * BYTES_PER_POINT))
		return;
	struct clip clip = clip_around(surface, 1);
	for (size_t i = 0, before = count - 1; i < count; before = i++) {
		struct point outline[CLIP_EDGE_POINTS];
		size_t added = clip_edge(&clip, points[before], points[i], outline);
		for (size_t j = 0; j < added; j++)
			cairo_line_to(sheet->cairo, outline[j].x, outline[j].y);
	}
	cairo_close_path(sheet->cairo);
	set_color(sheet->cairo, pen_color(sheet, pen));
	cairo_fill(sheet->cairo);
}

/* Opaque ARGB for each value, or 0 where the page shows. */
static void fill_table(struct sheet *sheet, const struct raster *raster, uint32_t table[256])
{
	bool is_backdrop = raster->kind == RASTER_FIELD || raster->kind == RASTER_REGIONS;
	for (int value = 0; value < 256; value++) {
		color_t color = raster->colors[value];
		if (!is_backdrop || color == COLOR_INK)
			color = on_page(&sheet->page, color);
		table[value] = color == COLOR_NONE || (value == 0 && !is_backdrop) ? 0 : 0xff000000 | color;
	}
	sheet->page.is_chosen |= is_backdrop;
}

/* The image's corner lies at (left, top) on the sheet. */
static void fill_image(cairo_surface_t *image, int left, int top, struct sampler *sampler,
                       const uint32_t table[256])
{
	cairo_surface_flush(image);
	uint32_t *pixels = (uint32_t *)(void *)cairo_image_surface_get_data(image);
	ptrdiff_t stride = cairo_image_surface_get_stride(image) / (int)sizeof *pixels;
	for (int y = sampler->top; pixels && y < sampler->bottom; y++) {
		const uint8_t *values = sampler_row(sampler, y);
		uint32_t *row = pixels + (y - top) * stride + (sampler->left - left);
		for (int i = 0, count = sampler->right - sampler->left; i < count; i++)
			row[i] = table[values[i]] ? table[values[i]] : row[i];
	}
	cairo_surface_mark_dirty(image);
}

static void embed_image(struct sheet *sheet, struct sampler *sampler, const uint32_t table[256])
{
	int width = sampler->right - sampler->left, height = sampler->bottom - sampler->top;
	if (!charge(sheet, (size_t)width * (size_t)height * 3 * sizeof *table))
		return;
	cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
	fill_image(image, sampler->left, sampler->top, sampler, table);
	cairo_set_source_surface(sheet->cairo, image, sampler->left, sampler->top);
	cairo_paint(sheet->cairo);
	cairo_surface_destroy(image);
}

static void fill_rectangles(struct sheet *sheet, uint32_t argb)
{
	set_color(sheet->cairo, argb);
	if (charge(sheet, BYTES_PER_SHAPE + sheet->point_count * BYTES_PER_POINT))
		cairo_fill(sheet->cairo);
	cairo_new_path(sheet->cairo);
	sheet->point_count = 0;
}

/* A rectangle for each run of cells of one colour. Rows of pixels that show the same cells are
 * taken together. */
static void trace_color(struct sheet *sheet, struct sampler *sampler, const uint32_t table[256],
                        uint32_t argb)
{
	int count = sampler->right - sampler->left;
	for (int y = sampler->top, rows = 1; y < sampler->bottom; y += rows) {
		const uint8_t *values = sampler_row(sampler, y);
		rows = sampler_equal_rows(sampler, y);
		for (int start = 0, end = 0; start < count; start = end + 1) {
			for (end = start; end < count && table[values[end]] == argb;)
				end++;
			if (end > start) {
				cairo_rectangle(sheet->cairo, sampler->left + start, y, end - start, rows);
				sheet->point_count += 5;
			}
		}
		if (sheet->point_count >= VECTOR_PATH_POINTS)
			fill_rectangles(sheet, argb);
	}
	if (sheet->point_count > 0)
		fill_rectangles(sheet, argb);
}

static void trace_cells(struct sheet *sheet, struct sampler *sampler, const uint32_t table[256])
{
	bool is_used[256] = {false};
	for (int y = sampler->top; y < sampler->bottom; y += sampler_equal_rows(sampler, y)) {
		const uint8_t *values = sampler_row(sampler, y);
		for (int i = 0; i < sampler->right - sampler->left; i++)
			is_used[values[i]] = true;
	}
	for (int value = 0; value < 256; value++) {
		if (!is_used[value] || !table[value])
			continue;
		trace_color(sheet, sampler, table, table[value]);
		for (int later = value + 1; later < 256; later++)
			is_used[later] &= table[later] != table[value];
	}
}

static void draw_raster(struct surface *surface, const struct raster *raster)
{
	struct sheet *sheet = (struct sheet *)surface;
	struct sampler sampler;
	finish_stroke(sheet);
	if (!sampler_open(&sampler, raster, surface->width, surface->height))
		return;
	uint32_t table[256];
	fill_table(sheet, raster, table);
	if (!surface->is_vector)
		fill_image(cairo_get_target(sheet->cairo), 0, 0, &sampler, table);
	else if (raster->kind == RASTER_CELLS && raster->cell_width_px >= 2)
		trace_cells(sheet, &sampler, table);
	else
		embed_image(sheet, &sampler, table);
	sampler_close(&sampler);
}

enum outcome sheet_draw(struct export_task *task, cairo_surface_t *target)
{
	static const struct surface_ops ops = {
		.path = draw_path, .polygon = draw_polygon, .raster = draw_raster};
	struct sheet sheet = {.task = task,
	                      .cairo = cairo_create(target),
	                      .page = task_page(task),
	                      .thin_line_px = task_thin_line_px(task)};
	sheet.surface = (struct surface){
		.ops = &ops,
		.width = task->options.width,
		.height = task->options.height,
		.detail_px = sheet.thin_line_px,
		.is_vector = cairo_surface_get_type(target) != CAIRO_SURFACE_TYPE_IMAGE,
		.has_color = true,
		.theme = sheet.page.theme,
	};
	cairo_set_line_cap(sheet.cairo, CAIRO_LINE_CAP_ROUND);
	cairo_set_line_join(sheet.cairo, CAIRO_LINE_JOIN_ROUND);
	/* A plotter would trace the outline of white paper. */
	if (!sheet.surface.is_vector || sheet.page.paper != 0xffffff) {
		set_color(sheet.cairo, sheet.page.paper);
		cairo_paint(sheet.cairo);
	}
	enum outcome outcome = task_draw(task, &sheet.surface, 1);
	finish_stroke(&sheet);
	cairo_status_t status = cairo_status(sheet.cairo);
	cairo_destroy(sheet.cairo);
	if (status != CAIRO_STATUS_SUCCESS)
		error_set(&task->job->error, "cairo cannot draw this: %s", cairo_status_to_string(status));
	return sheet.is_refused || status != CAIRO_STATUS_SUCCESS ? OUTCOME_FAILED : outcome;
}
