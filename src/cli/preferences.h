/* Preferences from $XDG_CONFIG_HOME/frond/config, which is in the document's own syntax. */
#ifndef FROND_CLI_PREFERENCES_H
#define FROND_CLI_PREFERENCES_H

#include "cli/options.h"

/* Fills in what the command line left open. Reports a mistake in the file, and then fails. */
bool preferences_apply(struct request *request);

#endif
