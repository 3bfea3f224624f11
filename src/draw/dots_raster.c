/* Rasters on the dot canvas. Dithering is ordered, so that a small change to a moving picture
 * changes few cells. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "draw/dots.h"
#include "draw/sampler.h"

/* How values become dots. */
enum method {
	METHOD_MARKS,   /* cells on the terminal's background */
	METHOD_COLORS,  /* every pixel has a colour */
	METHOD_BANDS,   /* the same, with so few colours that the steps between them are dithered */
	METHOD_STIPPLE, /* a dot is on or off, and their density gives the level */
	METHOD_TONES,   /* libcaca picks a glyph for the level */
	METHOD_BORDERS, /* areas are outlined */
};

static enum method method_for(const struct canvas *canvas, enum raster_kind kind)
{
	if (kind == RASTER_CELLS || kind == RASTER_DENSITY)
		return METHOD_MARKS;
	if (kind == RASTER_FIELD && canvas->tones)
		return METHOD_TONES;
	if (!canvas->surface.has_color || canvas->format.glyphs == GLYPHS_BRAILLE || canvas->tones)
		return kind == RASTER_FIELD ? METHOD_STIPPLE : METHOD_BORDERS;
	return kind == RASTER_FIELD && canvas->format.depth <= COLOR_DEPTH_16 ? METHOD_BANDS
	                                                                      : METHOD_COLORS;
}

/* The value whose colour stands for this one on a ramp of few levels. */
static int ramp_level(int value, int levels, enum raster_kind kind)
{
	if (levels < 2 || levels > 255 || (kind != RASTER_FIELD && kind != RASTER_DENSITY))
		return value;
	int level = value * levels / 256 * 255 / (levels - 1);
	return level == 0 && kind == RASTER_DENSITY ? 1 : level;
}

static void fill_table(struct canvas *canvas, const struct raster *raster, enum method method,
                       dot_t table[256])
{
	bool is_opaque = method == METHOD_COLORS || method == METHOD_BANDS;
	for (int value = 0; value < 256; value++) {
		color_t color =
			raster->colors[ramp_level(value, canvas->format.color_levels, raster->kind)];
		color = is_opaque ? canvas_tint(canvas, color) : canvas_ink(canvas, color);
		dot_t dot = dot_of(color, method == METHOD_MARKS ? LAYER_LINE : LAYER_FILL);
		table[value] = color == COLOR_NONE ? 0 : dot;
	}
	if (method == METHOD_MARKS)
		table[0] = 0;
	canvas->has_backdrop |= is_opaque && table[0];
}

/* From 8 to 248, by Bayer's matrix. */
static int threshold(int x, int y)
{
	static const uint8_t order[4][4] = {
		{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
	return order[y & 3][x & 3] * 16 + 8;
}

static uint8_t to_byte(int value)
{
	if (value < 0)
		return 0;
	return value > 255 ? 255 : (uint8_t)value;
}

/* Shapes read better than shades at this size, so the faintest and strongest levels are left flat.
 */
static uint8_t with_contrast(int value)
{
	return to_byte((value - 32) * 3 / 2);
}

struct row {
	int y, left, count;
	const uint8_t *values;
	const uint8_t *above; /* the row before, or this one at the top */
	const dot_t *table;
	dot_t *dots;
};

static void draw_plain(const struct row *row)
{
	dot_t *dots = row->dots;
	for (int i = 0, count = row->count; i < count; i++) {
		dot_t dot = row->table[row->values[i]], old = dots[i];
		dots[i] = dot >> DOT_RANK_SHIFT >= old >> DOT_RANK_SHIFT ? dot : old;
	}
}

static void draw_bands(const struct row *row)
{
	for (int i = 0; i < row->count; i++) {
		int nudge = (threshold(row->left + i, row->y) - 128) / 12;
		dot_put(&row->dots[i], row->table[to_byte(row->values[i] + nudge)]);
	}
}

static void draw_stipple(const struct row *row)
{
	for (int i = 0; i < row->count; i++)
		if (with_contrast(row->values[i]) > threshold(row->left + i, row->y))
			dot_put(&row->dots[i], row->table[row->values[i]]);
}

static void draw_tones(const struct row *row, uint8_t *tones)
{
	for (int i = 0; i < row->count; i++) {
		dot_t dot = row->table[row->values[i]];
		tones[i] = row->values[i];
		if (dot)
			dot_put(&row->dots[i], dot_slanted(dot, SLANT_TONE));
	}
}

/* With colour, the inside of an area gets enough dots or tone to show it. */
static void draw_borders(const struct row *row, uint8_t *tones, bool has_color)
{
	for (int i = 0; i < row->count; i++) {
		uint8_t value = row->values[i];
		dot_t dot = row->table[value];
		bool is_border = value != row->above[i] || (i > 0 && value != row->values[i - 1]);
		if (tones && dot && has_color && !is_border) {
			tones[i] = 104;
			dot_put(&row->dots[i], dot_slanted(dot, SLANT_TONE));
		} else if (is_border || (has_color && threshold(row->left + i, row->y) < 64)) {
			dot_put(&row->dots[i], dot);
		}
	}
}

static void draw_row(struct canvas *canvas, struct row *row, enum method method)
{
	size_t start = (size_t)row->y * (size_t)canvas->surface.width + (size_t)row->left;
	uint8_t *tones = canvas->tones ? canvas->tones + start : NULL;
	row->dots = canvas->dots + start;
	if (method == METHOD_BANDS)
		draw_bands(row);
	else if (method == METHOD_STIPPLE)
		draw_stipple(row);
	else if (method == METHOD_BORDERS)
		draw_borders(row, tones, canvas->surface.has_color);
	else if (method == METHOD_TONES && tones)
		draw_tones(row, tones);
	else
		draw_plain(row);
}

void dots_raster(struct surface *surface, const struct raster *raster)
{
	struct canvas *canvas = (struct canvas *)surface;
	struct sampler sampler;
	if (!sampler_open(&sampler, raster, surface->width, surface->height))
		return;
	enum method method = method_for(canvas, raster->kind);
	dot_t table[256];
	fill_table(canvas, raster, method, table);
	struct row row = {.left = sampler.left, .count = sampler.right - sampler.left, .table = table};
	uint8_t *previous = memory_new((size_t)row.count, 1);
	for (row.y = sampler.top; row.y < sampler.bottom; row.y++) {
		row.values = sampler_row(&sampler, row.y);
		row.above = row.y == sampler.top ? row.values : previous;
		draw_row(canvas, &row, method);
		memcpy(previous, row.values, (size_t)row.count);
	}
	free(previous);
	sampler_close(&sampler);
}
