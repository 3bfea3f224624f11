/* The main loop: draw, wait, and take whatever has come. It sleeps while nothing does. */
#ifndef FROND_UI_LOOP_H
#define FROND_UI_LOOP_H

struct app;

/* Returns with app->quits set, or without it after a hang-up or a signal. */
void loop_run(struct app *app);

#endif
