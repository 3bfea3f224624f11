/* The actions that belong to no one panel. */
#ifndef FROND_UI_GENERAL_H
#define FROND_UI_GENERAL_H

struct app;

void general_next_panel(struct app *app, int direction);
void general_toggle_full_screen(struct app *app, int unused);
void general_move_split(struct app *app, int direction);
void general_close(struct app *app, int unused);
void general_copy_or_cancel(struct app *app, int unused);
void general_copy_document(struct app *app, int unused);
void general_ask_bandwidth(struct app *app, int unused);
void general_redraw(struct app *app, int unused);
void general_suspend(struct app *app, int unused);
void general_run_editor(struct app *app, int unused);

#endif
