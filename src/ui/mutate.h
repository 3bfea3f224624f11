/* Six small variations of the rules, side by side, each run by a worker of its own. */
#ifndef FROND_UI_MUTATE_H
#define FROND_UI_MUTATE_H

struct app;

void mutate_open(struct app *app, int unused);

#endif
