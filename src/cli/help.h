/* The summary and the reference, printed from the tables that the program itself runs on. */
#ifndef FROND_CLI_HELP_H
#define FROND_CLI_HELP_H

#include "cli/options.h"

void help_print_summary(void);
/* Prints a topic in Markdown, as docs/reference/ holds it, or with none the summary. */
bool command_help(const struct request *request);

#endif
