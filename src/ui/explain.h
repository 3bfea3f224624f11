/* One line of help on the key, symbol or function under the editor's cursor. */
#ifndef FROND_UI_EXPLAIN_H
#define FROND_UI_EXPLAIN_H

#include "ui/desk.h"

/* Appends nothing if there is nothing to say. */
void explain_cursor(const struct desk *desk, struct text *help);

#endif
