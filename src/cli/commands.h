/* The commands. Each reports its own failures, and says whether it succeeded. */
#ifndef FROND_CLI_COMMANDS_H
#define FROND_CLI_COMMANDS_H

#include "cli/options.h"

bool command_screen(const struct request *request); /* the editor, and watch */
bool command_render(const struct request *request);
bool command_word(const struct request *request);
bool command_stats(const struct request *request);
bool command_check(const struct request *request);
bool command_list(const struct request *request);

#endif
