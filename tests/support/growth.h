/* An L-system document and its engine's state, for tests. Any failure fails the test. */
#ifndef FROND_TESTS_SUPPORT_GROWTH_H
#define FROND_TESTS_SUPPORT_GROWTH_H

#include "frond/document.h"

struct growth {
	struct document *document;
	struct budget budget;
	void *state;
};

/* Prints the text and the mistake if there is one. */
struct document *growth_parse(const char *text);
/* Opens at the document's own generation. */
void growth_open(struct growth *growth, const char *text);
void growth_close(struct growth *growth);
void growth_seek(struct growth *growth, unsigned generation);

/* These return strings to be freed. */
char *growth_word(const struct growth *growth);
char *growth_slice(const struct growth *growth, size_t from, size_t count);
char *growth_stats(const struct growth *growth);

/* Reads the numbers on the line of `stats` that has this key, and returns how many there were. */
size_t growth_stat(const char *stats, const char *key, double *numbers, size_t capacity);

#endif
