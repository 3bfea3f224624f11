/* What comes up over the panels and takes the keys until it is closed: prompts, lists and dialogs.
 * Each is a struct that starts with a struct overlay. Esc and ^C close the top one. */
#ifndef FROND_UI_OVERLAY_H
#define FROND_UI_OVERLAY_H

#include "term/event.h"
#include "ui/stage.h"

struct app;
struct overlay;

struct overlay_ops {
	const char *keys; /* for the key bar: "Enter open|Esc close" */
	bool hides_panels;
	void (*draw)(struct overlay *, struct app *);
	void (*handle)(struct overlay *, struct app *, const struct event *); /* key, paste or mouse */
	void (*leave)(struct overlay *, struct app *); /* optional: it has been closed */
	void (*release)(struct overlay *); /* optional: frees what it holds, but not itself */
};

struct overlay {
	const struct overlay_ops *ops;
	struct stage *stages; /* whose frames the main loop takes */
	size_t stage_count;
	bool is_closed; /* set it to close the overlay, which is freed once the event is handled */
	struct overlay *below;
};

/* Puts a zeroed overlay of `size` bytes on top. */
void *overlay_open(struct app *app, const struct overlay_ops *ops, size_t size) NEVER_NULL;
void overlay_sweep(struct app *app); /* frees those that are closed */
void overlay_free_all(struct app *app);
bool overlay_hides_panels(const struct overlay *top); /* it, or one below it; takes NULL */

/* Whether the event is this key, with no modifier, or this letter with Ctrl. */
bool event_is_key(const struct event *event, uint32_t key);
bool event_is_control(const struct event *event, char letter);
bool event_is_character(const struct event *event);

#endif
