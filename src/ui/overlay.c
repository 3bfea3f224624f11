#include "ui/overlay.h"

#include <stdlib.h>

#include "ui/app.h"

void *overlay_open(struct app *app, const struct overlay_ops *ops, size_t size)
{
	struct overlay *overlay = memory_new(1, size);
	overlay->ops = ops;
	overlay->below = app->overlay;
	app->overlay = overlay;
	return overlay;
}

static void remove_overlay(struct overlay **link)
{
	struct overlay *overlay = *link;
	*link = overlay->below;
	for (size_t i = 0; i < overlay->stage_count; i++)
		stage_stop(&overlay->stages[i]);
	if (overlay->ops->release)
		overlay->ops->release(overlay);
	free(overlay);
}

void overlay_sweep(struct app *app)
{
	for (struct overlay **link = &app->overlay; *link;) {
		if (!(*link)->is_closed) {
			link = &(*link)->below;
			continue;
		}
		if ((*link)->ops->leave)
			(*link)->ops->leave(*link, app);
		remove_overlay(link);
	}
}

void overlay_free_all(struct app *app)
{
	while (app->overlay)
		remove_overlay(&app->overlay);
}

bool overlay_hides_panels(const struct overlay *top)
{
	return top && (top->ops->hides_panels || overlay_hides_panels(top->below));
}

bool event_is_key(const struct event *event, uint32_t key)
{
	return event->kind == EVENT_KEY && event->key == key && event->modifiers == 0;
}

bool event_is_control(const struct event *event, char letter)
{
	return event->kind == EVENT_KEY && event->key == (uint32_t)letter &&
	       event->modifiers == MODIFIER_CTRL;
}

bool event_is_character(const struct event *event)
{
	return event_is_key(event, event->key) && event->key >= ' ' && event->key < PRESS_ENTER;
}
