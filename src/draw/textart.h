/* The one door to libcaca, whose state is static: these calls take turns. */
#ifndef FROND_DRAW_TEXTART_H
#define FROND_DRAW_TEXTART_H

#include "draw/canvas.h"

/* Picks a glyph of GLYPHS_SHADE or GLYPHS_ASCII for each cell's level. */
void textart_dither(const uint8_t *levels, int columns, int rows, enum glyphs set,
                    uint32_t *glyphs);

/* Appends the picture in one of libcaca's formats. `deep_color` keeps 12 bits of each colour, which
 * only "html" can show; otherwise they are the terminal's 16. */
void textart_export(const struct picture *picture, const char *format, bool deep_color,
                    struct text *text);
/* The 0xRGB that "html" gives for a paper. */
unsigned textart_paper(color_t color);

#endif
