/* What the shells' completions ask for, answered from the tables that the program runs on. */
#ifndef FROND_CLI_COMPLETE_H
#define FROND_CLI_COMPLETE_H

#include <stddef.h>

/* `words` are those after `frond`, up to the one being typed, which may be empty. Prints a line for
 * each candidate: all of the word, a tab and what it is. A last line `:files` means that a file's
 * name would do too. */
void complete_print(char *const *words, size_t count);

#endif
