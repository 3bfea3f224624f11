#include "draw/textart.h"

#include <pthread.h>
#include <stdlib.h>

#include <caca.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static caca_canvas_t *new_canvas(int columns, int rows)
{
	caca_canvas_t *canvas = caca_create_canvas(columns, rows);
	if (!canvas)
		abort();
	caca_disable_dirty_rect(canvas);
	return canvas;
}

/* libcaca prints `?` for a level that dithering takes past either end of its ramp, and speckles
 * even black and white. */
static uint32_t within_ramp(uint32_t glyph, uint8_t level, enum glyphs set)
{
	if (glyph != '?' && level >= 16 && level < 240)
		return glyph;
	if (level < 128)
		return ' ';
	return set == GLYPHS_ASCII ? '#' : U'▓';
}

void textart_dither(const uint8_t *levels, int columns, int rows, enum glyphs set, uint32_t *glyphs)
{
	pthread_mutex_lock(&lock);
	caca_canvas_t *canvas = new_canvas(columns, rows);
	caca_dither_t *dither = caca_create_dither(8, columns, rows, columns, 0, 0, 0, 0);
	if (!dither)
		abort();
	caca_set_dither_charset(dither, set == GLYPHS_ASCII ? "ascii" : "shades");
	caca_set_dither_color(dither, "mono");
	caca_set_dither_algorithm(dither, "ordered4");
	caca_set_dither_antialias(dither, "none");
	caca_dither_bitmap(canvas, 0, 0, columns, rows, dither, levels);
	const uint32_t *chosen = caca_get_canvas_chars(canvas);
	for (size_t i = 0; i < (size_t)columns * (size_t)rows; i++)
		glyphs[i] = within_ramp(chosen[i], levels[i], set);
	caca_free_dither(dither);
	caca_free_canvas(canvas);
	pthread_mutex_unlock(&lock);
}

/* libcaca counts its 16 colours as the PC did, with blue in the lowest bit. */
static uint8_t basic_color(color_t color, uint8_t unset)
{
	if (!color_is_rgb(color))
		return unset;
	uint8_t index = color_nearest_index(color, COLOR_DEPTH_16);
	return (uint8_t)((index & 0xa) | (index & 1) << 2 | (index & 4) >> 2);
}

static uint16_t opaque_argb(color_t color)
{
	uint16_t argb = 0xf;
	for (int i = 0; i < 3; i++)
		argb = (uint16_t)(argb << 4 | (color_channel(color, i) + 8) / 17);
	return argb;
}

unsigned textart_paper(color_t color)
{
	return opaque_argb(color) & 0xffeU;
}

static void put_cell(caca_canvas_t *canvas, int x, int y, const struct cell *cell, bool deep_color)
{
	if (deep_color)
		caca_set_color_argb(canvas, opaque_argb(cell->ink), opaque_argb(cell->paper));
	else
		caca_set_color_ansi(canvas, basic_color(cell->ink, CACA_DEFAULT),
		                    basic_color(cell->paper, CACA_TRANSPARENT));
	caca_put_char(canvas, x, y, cell_plain_glyph(cell));
}

void textart_export(const struct picture *picture, const char *format, bool deep_color,
                    struct text *text)
{
	pthread_mutex_lock(&lock);
	caca_canvas_t *canvas = new_canvas(picture->columns, picture->rows);
	const struct cell *cell = picture->cells;
	for (int y = 0; y < picture->rows; y++)
		for (int x = 0; x < picture->columns; x++)
			put_cell(canvas, x, y, cell++, deep_color);
	size_t length = 0;
	char *bytes = caca_export_canvas_to_memory(canvas, format, &length);
	if (!bytes)
		abort();
	text_append(text, (struct slice){bytes, length});
	free(bytes);
	caca_free_canvas(canvas);
	pthread_mutex_unlock(&lock);
}
