/* Reading a file whole, and writing one whole or not at all. */
#ifndef FROND_BASE_FILE_H
#define FROND_BASE_FILE_H

#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

#define FILE_DOCUMENT_LIMIT ((size_t)16 << 20)
#define FILE_PATTERN_LIMIT ((size_t)1 << 30)

/* For a file that is held whole, which must also fit the budget, unless that is NULL. */
size_t file_pattern_limit(const struct budget *budget);

/* Appends the contents to `out`, unpacked if they are gzipped. `path` may be a pipe, or "-". */
bool file_read(const char *path, size_t limit_bytes, struct text *out, struct error *error);
/* The same for a file that a document names, which must be a regular file. */
bool file_read_regular(const char *path, size_t limit_bytes, struct text *out, struct error *error);

/* Such a file, read a part at a time. It borrows its name. */
struct file_reader {
	struct gzFile_s *file;
	const char *name;
	size_t limit_bytes, read_bytes;
	bool is_regular, has_ended;
};

/* Close the reader whatever the result. */
bool file_reader_open(struct file_reader *reader, const char *path, bool must_be_regular,
                      size_t limit_bytes, struct error *error);
/* Appends `count` bytes or a little more, unless the file ends first. */
bool file_reader_read(struct file_reader *reader, size_t count, struct text *out,
                      struct error *error);
void file_reader_close(struct file_reader *reader);

/* Appends the path of `name` as seen from `folder`, which may be NULL. `~/` is the home folder. */
void file_resolve(struct text *path, const char *folder, struct slice name);
struct slice file_folder(const char *path); /* "." when it has none */
struct slice file_name(const char *path);
bool file_exists(const char *path);
bool file_is_folder(const char *path);
bool file_same(const char *path, const char *other_path);

/* A file being written beside its target, which it replaces in one step. Symlinks are followed and
 * the mode is kept. A target that is a device or a pipe is written directly. */
struct output {
	FILE *stream;
	char *target, *temporary;
};

bool output_open(struct output *output, const char *path, struct error *error);
/* Either of these ends the output. After a failure the target is as it was. */
bool output_commit(struct output *output, struct error *error);
void output_abandon(struct output *output);

bool file_write(const char *path, struct slice contents, struct error *error);
/* Byte for byte, so a packed file stays packed. `from` must be a regular file. */
bool file_copy(const char *from, const char *to, struct error *error);

#endif
