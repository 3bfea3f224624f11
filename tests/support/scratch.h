/* Temporary folders for tests, and the files in them. */
#ifndef FROND_TESTS_SUPPORT_SCRATCH_H
#define FROND_TESTS_SUPPORT_SCRATCH_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

struct scratch_path {
	char string[PATH_MAX];
};

char *scratch_new(void);
/* Removes the folder and all that is in it. */
void scratch_free(char *folder);

struct scratch_path scratch_path(const char *folder, const char *name);
/* Writes in place, as `>` does. */
void scratch_write(const char *folder, const char *name, const char *contents);
/* Writes a new file and renames it, as many editors do. */
void scratch_replace(const char *folder, const char *name, const char *contents);
/* Whether the file exists and holds exactly this. */
bool scratch_holds(const char *folder, const char *name, const char *contents);
/* How many files of the subfolder `name` contain `part`, but for a NAME.new that is yet to take its
 * place; "" counts them all. */
size_t scratch_count(const char *folder, const char *name, const char *part);

#endif
