/* New lines and pasted text that keep to the block that they land in. */
#ifndef FROND_EDIT_INDENT_H
#define FROND_EDIT_INDENT_H

#include "edit/buffer.h"

/* Breaks the line and keeps its indent, which deepens after a key with no value. On a line of
 * nothing but indent, it leaves the block instead. */
void indent_break_line(struct buffer *buffer);
/* Replaces the selection, as one step. Line ends become \n, a byte-order mark is dropped and bytes
 * that are not UTF-8 become U+FFFD. */
void indent_paste(struct buffer *buffer, struct slice pasted);

#endif
