/* Makes pasted text plain without moving any of it, so that a place in one is a place in both. */
#ifndef FROND_LANG_CLEAN_H
#define FROND_LANG_CLEAN_H

#include <stddef.h>

void clean_line(char *bytes, size_t length);

#endif
