/* Stands in for the screen in a build that has none. */
#include "ui/ui.h"

bool ui_run(const struct ui_options *options, struct error *error)
{
	(void)options;
	return error_set(error, "this build has no screen");
}

bool ui_key_help_at(size_t index, struct ui_key_help *line)
{
	(void)index;
	(void)line;
	return false;
}
