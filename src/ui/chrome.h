/* Draws the whole screen: the panels, the borders with their titles and status, the key bar and the
 * overlays. */
#ifndef FROND_UI_CHROME_H
#define FROND_UI_CHROME_H

struct app;

void chrome_draw(struct app *app);

#endif
