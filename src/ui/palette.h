/* The command palette: every action that makes sense now, by name. */
#ifndef FROND_UI_PALETTE_H
#define FROND_UI_PALETTE_H

struct app;

void palette_open(struct app *app, int unused);

#endif
