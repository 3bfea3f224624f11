/* The frames of an animation: the generation and time of each, and how long it shows. */
#ifndef FROND_EXPORT_TIMELINE_H
#define FROND_EXPORT_TIMELINE_H

#include "export/task.h"

struct timeline {
	size_t frame_count;
	mpz_t first, last, stride; /* generations; the stride is negative going back */
	double frames_a_step;      /* more than 1 when time moves the picture between generations */
	double start_s, step_s;
};

void timeline_init(struct timeline *timeline, const struct writing_task *task);
void timeline_clear(struct timeline *timeline);
enum outcome timeline_seek(const struct timeline *timeline, struct writing_task *task,
                           size_t frame);

#endif
