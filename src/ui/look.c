#include "ui/look.h"

enum {
	GREEN = 0x2a9d5c,
	BLUE = 0x3584e4,
	ORANGE = 0xd0701a,
	PURPLE = 0xa55fd8,
	RED = 0xe5484d,
	AMBER = 0xb5860b,
};

struct style look_style(enum look look)
{
	static const struct style styles[] = {
		[LOOK_PLAIN] = {COLOR_INK, COLOR_NONE, 0},
		[LOOK_QUIET] = {COLOR_INK, COLOR_NONE, STYLE_DIM},
		[LOOK_STRONG] = {COLOR_INK, COLOR_NONE, STYLE_BOLD},
		[LOOK_CHOSEN] = {COLOR_INK, COLOR_NONE, STYLE_REVERSE},
		[LOOK_PRESS] = {GREEN, COLOR_NONE, STYLE_BOLD},
		[LOOK_HINT] = {GREEN, COLOR_NONE, 0},
		[LOOK_MATCH] = {GREEN, COLOR_NONE, STYLE_BOLD | STYLE_UNDERLINE},
		[LOOK_ERROR] = {RED, COLOR_NONE, STYLE_BOLD},
		[LOOK_WARNING] = {AMBER, COLOR_NONE, 0},
		[LOOK_SETTING] = {BLUE, COLOR_NONE, 0},
		[LOOK_NUMBER] = {ORANGE, COLOR_NONE, 0},
		[LOOK_SIGN] = {PURPLE, COLOR_NONE, 0},
	};
	return styles[look];
}

struct style look_of_production(int production)
{
	if (production < 0)
		return STYLE_PLAIN;
	return (struct style){color_distinct((uint32_t)production, 0), COLOR_NONE, 0};
}
