#include "support/screen_state.h"

#include <string.h>

static struct area cut(const struct screen *screen, struct area area)
{
	if (area.columns > screen->options.columns - area.column)
		area.columns = screen->options.columns - area.column;
	if (area.rows > screen->options.rows - area.row)
		area.rows = screen->options.rows - area.row;
	return area;
}

static color_t color_of(const struct screen *screen, VTermColor color, color_t unset)
{
	if (VTERM_COLOR_IS_DEFAULT_FG(&color) || VTERM_COLOR_IS_DEFAULT_BG(&color))
		return unset;
	if (VTERM_COLOR_IS_INDEXED(&color) && color.indexed.idx >= 16)
		return color_of_index(color.indexed.idx);
	vterm_screen_convert_color_to_rgb(vterm_obtain_screen(screen->terminal), &color);
	return (color_t)color.rgb.red << 16 | color.rgb.green << 8 | color.rgb.blue;
}

struct grid_cell screen_cell(const struct screen *screen, int column, int row)
{
	VTermScreenCell cell = {0};
	vterm_screen_get_cell(vterm_obtain_screen(screen->terminal), (VTermPos){row, column}, &cell);
	unsigned attributes =
		(cell.attrs.bold ? STYLE_BOLD : 0) | (cell.attrs.reverse ? STYLE_REVERSE : 0) |
		(cell.attrs.underline ? STYLE_UNDERLINE : 0) | (cell.attrs.italic ? STYLE_ITALIC : 0);
	struct grid_cell seen = {
		.character = ' ',
		.style = {color_of(screen, cell.fg, COLOR_INK), color_of(screen, cell.bg, COLOR_NONE),
	              attributes},
	};
	if (cell.chars[0] == UINT32_MAX) {
		seen.character = 0;
	} else if (cell.chars[0]) {
		seen.character = cell.chars[0];
		seen.accent = cell.chars[1];
	}
	return seen;
}

static void append_row(struct screen *screen, int column, int row, int columns)
{
	size_t inked_length = screen->answer.length;
	for (int x = column; x < column + columns; x++) {
		struct grid_cell cell = screen_cell(screen, x, row);
		if (cell.character)
			text_append_character(&screen->answer, cell.character);
		if (cell.accent)
			text_append_character(&screen->answer, cell.accent);
		if (cell.character != ' ')
			inked_length = screen->answer.length;
	}
	text_replace(&screen->answer, inked_length, screen->answer.length, slice_of("\n"));
}

const char *screen_text(struct screen *screen, struct area area)
{
	area = cut(screen, area);
	text_clear(&screen->answer);
	for (int y = 0; y < area.rows; y++)
		append_row(screen, area.column, area.row + y, area.columns);
	return text_string(&screen->answer);
}

bool screen_shows(struct screen *screen, const char *text)
{
	return strstr(screen_text(screen, WHOLE_SCREEN), text) != NULL;
}

bool screen_find(struct screen *screen, const char *text, int *column, int *row)
{
	const char *all = screen_text(screen, WHOLE_SCREEN);
	const char *found = strstr(all, text);
	if (!found)
		return false;
	*column = *row = 0;
	struct slice before = {all, found - all};
	for (size_t offset = 0; offset < before.length;) {
		uint32_t character = slice_next(before, &offset);
		*column = character == '\n' ? 0 : *column + character_width(character);
		*row += character == '\n';
	}
	return true;
}

bool screen_cursor(const struct screen *screen, int *column, int *row)
{
	VTermPos place;
	vterm_state_get_cursorpos(vterm_obtain_state(screen->terminal), &place);
	*column = place.col;
	*row = place.row;
	return screen->shows_cursor;
}

static bool is_solid(struct grid_cell cell)
{
	return cell.style.paper != COLOR_NONE || cell.style.attributes & STYLE_REVERSE;
}

static int dots_of(struct grid_cell cell)
{
	if (cell.character >> 8 == U'⣿' >> 8)
		return __builtin_popcount(cell.character & 0xff);
	if (cell.character == U'▀' || cell.character == U'▄')
		return cell.style.paper == COLOR_NONE ? 4 : 8;
	return cell.character == U'█' || (cell.character == ' ' && is_solid(cell)) ? 8 : 0;
}

int screen_dots(const struct screen *screen, struct area area)
{
	area = cut(screen, area);
	int dots = 0;
	for (int y = 0; y < area.rows; y++)
		for (int x = 0; x < area.columns; x++)
			dots += dots_of(screen_cell(screen, area.column + x, area.row + y));
	return dots;
}

uint64_t screen_fingerprint(const struct screen *screen, struct area area)
{
	area = cut(screen, area);
	uint64_t sum = 0;
	for (int y = 0; y < area.rows; y++) {
		for (int x = 0; x < area.columns; x++) {
			struct grid_cell cell = screen_cell(screen, area.column + x, area.row + y);
			if (cell.character == ' ' && !is_solid(cell))
				cell.style = STYLE_PLAIN;
			uint32_t parts[] = {cell.character, cell.style.ink, cell.style.paper,
			                    cell.style.attributes};
			for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
				sum = (sum ^ parts[i]) * 0x100000001b3;
		}
	}
	return sum;
}

size_t screen_output_length(const struct screen *screen)
{
	return screen->output.length;
}

const char *screen_output(const struct screen *screen)
{
	return text_string(&screen->output);
}

struct slice screen_delivered(const struct screen *screen)
{
	return (struct slice){screen_output(screen), screen->fed_length};
}

static bool brackets_pastes(const struct screen *screen)
{
	static const char mode[] = "\033[?2004";
	char state = 'l';
	for (const char *at = screen_output(screen); (at = strstr(at, mode)); at++)
		state = at[strlen(mode)];
	return state == 'h';
}

bool screen_is_restored(const struct screen *screen)
{
	struct termios modes;
	const struct termios *first = &screen->first_modes;
	return tcgetattr(screen->slave, &modes) == 0 && modes.c_lflag == first->c_lflag &&
	       modes.c_iflag == first->c_iflag && modes.c_oflag == first->c_oflag &&
	       screen->shows_cursor && !screen->is_alternate && !screen->reports_mouse &&
	       !brackets_pastes(screen);
}
