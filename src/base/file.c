#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/job.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/random.h"

static bool fail_with_errno(struct error *error, const char *action, const char *path)
{
	return error_set(error, "cannot %s %s: %s", action, path, strerror(errno));
}

size_t file_pattern_limit(const struct budget *budget)
{
	bool is_tight = budget && budget->limit_bytes < FILE_PATTERN_LIMIT;
	return is_tight ? budget->limit_bytes : FILE_PATTERN_LIMIT;
}

static bool refuse_size(struct error *error, const char *path, size_t limit_bytes)
{
	struct text limit = {0};
	number_append_bytes(&limit, limit_bytes);
	error_set(error, "%s is larger than the limit of %s", path, text_string(&limit));
	text_free(&limit);
	if (limit_bytes != FILE_PATTERN_LIMIT && limit_bytes != FILE_DOCUMENT_LIMIT)
		error_hint(error, "raise the limit with --memory");
	return false;
}

static bool open_descriptor(struct file_reader *reader, int descriptor, struct error *error)
{
	reader->file = descriptor < 0 ? NULL : gzdopen(descriptor, "rb");
	return reader->file || fail_with_errno(error, "open", reader->name);
}

bool file_reader_open(struct file_reader *reader, const char *path, bool must_be_regular,
                      size_t limit_bytes, struct error *error)
{
	*reader = (struct file_reader){.name = path, .limit_bytes = limit_bytes};
	if (!must_be_regular && strcmp(path, "-") == 0) {
		reader->name = "standard input";
		return open_descriptor(reader, dup(STDIN_FILENO), error);
	}
	struct stat status;
	if (stat(path, &status) != 0)
		return fail_with_errno(error, "open", path);
	if (S_ISDIR(status.st_mode))
		return error_set(error, "%s is a folder, not a file", path);
	reader->is_regular = S_ISREG(status.st_mode);
	if (must_be_regular && !reader->is_regular)
		return error_set(error, "%s is not a regular file", path);
	if ((size_t)status.st_size > limit_bytes)
		return refuse_size(error, path, limit_bytes);
	return open_descriptor(reader, open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY), error);
}

bool file_reader_read(struct file_reader *reader, size_t count, struct text *out,
                      struct error *error)
{
	enum { CHUNK = 1 << 15 };
	for (size_t start = out->length; !reader->has_ended && out->length - start < count;) {
		out->bytes = memory_reserve(out->bytes, &out->capacity, out->length + CHUNK + 1, 1);
		int result = gzread(reader->file, out->bytes + out->length, CHUNK);
		size_t length = result > 0 ? (size_t)result : 0;
		out->length += length;
		out->bytes[out->length] = '\0';
		reader->read_bytes += length;
		reader->has_ended = length < CHUNK;
		if (reader->read_bytes > reader->limit_bytes)
			return refuse_size(error, reader->name, reader->limit_bytes);
	}
	int status = Z_OK;
	gzerror(reader->file, &status);
	if (status == Z_ERRNO)
		return fail_with_errno(error, "read", reader->name);
	return status == Z_OK || error_set(error, "cannot unpack %s: its gzip data is %s", reader->name,
	                                   status == Z_BUF_ERROR ? "cut short" : "damaged");
}

void file_reader_close(struct file_reader *reader)
{
	if (reader->file)
		gzclose(reader->file);
	reader->file = NULL;
}

static bool read_path(const char *path, bool must_be_regular, size_t limit_bytes, struct text *out,
                      struct error *error)
{
	struct file_reader reader;
	bool is_read = file_reader_open(&reader, path, must_be_regular, limit_bytes, error) &&
	               file_reader_read(&reader, SIZE_MAX, out, error);
	file_reader_close(&reader);
	return is_read;
}

bool file_read(const char *path, size_t limit_bytes, struct text *out, struct error *error)
{
	return read_path(path, false, limit_bytes, out, error);
}

bool file_read_regular(const char *path, size_t limit_bytes, struct text *out, struct error *error)
{
	return read_path(path, true, limit_bytes, out, error);
}

void file_resolve(struct text *path, const char *folder, struct slice name)
{
	const char *home = getenv("HOME");
	if (home && slice_starts_with(name, "~/")) {
		text_append_string(path, home);
		name = slice_from(name, 1);
	} else if (folder && *folder && strcmp(folder, ".") != 0 && !slice_starts_with(name, "/")) {
		text_printf(path, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
	}
	text_append(path, name);
}

struct slice file_folder(const char *path)
{
	const char *slash = strrchr(path, '/');
	if (!slash)
		return slice_of(".");
	return (struct slice){path, slash == path ? 1 : (size_t)(slash - path)};
}

struct slice file_name(const char *path)
{
	const char *slash = strrchr(path, '/');
	return slice_of(slash ? slash + 1 : path);
}

bool file_exists(const char *path)
{
	return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_same(const char *path, const char *other_path)
{
	struct stat a;
	struct stat b;
	return stat(path, &a) == 0 && stat(other_path, &b) == 0 && a.st_dev == b.st_dev &&
	       a.st_ino == b.st_ino;
}

/* Unlike realpath, this also follows a link to a file that is yet to be made. */
static char *follow_links(const char *path)
{
	enum { MOST_LINKS = 40 };
	struct text target = {0};
	text_append_string(&target, path);
	char link[PATH_MAX];
	for (int i = 0; i < MOST_LINKS; i++) {
		ssize_t length = readlink(target.bytes, link, sizeof(link));
		if (length <= 0)
			break;
		size_t kept = link[0] == '/' ? 0 : target.length - file_name(target.bytes).length;
		text_replace(&target, kept, target.length, (struct slice){link, (size_t)length});
	}
	return target.bytes;
}

/* Not mkstemp, whose files ignore the umask. */
static int create_beside(struct output *output, mode_t mode)
{
	struct slice folder = file_folder(output->target);
	struct text name = {0};
	uint64_t unique = random_mix((uint64_t)getpid(), (uint64_t)(job_clock_s() * 1e9));
	text_printf(&name, "%.*s/.frond-%016llx", (int)folder.length, folder.bytes,
	            (unsigned long long)unique);
	int descriptor = open(name.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
	if (descriptor >= 0)
		output->temporary = name.bytes;
	else
		text_free(&name);
	return descriptor;
}

static int open_replacement(struct output *output, const struct stat *old)
{
	if (access(output->target, W_OK) != 0)
		return -1;
	int descriptor = create_beside(output, S_IRUSR | S_IWUSR);
	if (descriptor >= 0) {
		/* Where the owner cannot be kept, the new group is not given the old one's access. */
		bool has_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
		                 fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
		fchmod(descriptor, old->st_mode & (has_group ? 07777 : 07707));
	}
	return descriptor;
}

bool output_open(struct output *output, const char *path, struct error *error)
{
	struct stat old;
	bool exists = stat(path, &old) == 0;
	*output = (struct output){.target = follow_links(path)};
	int descriptor = -1;
	if (!exists)
		descriptor = create_beside(output, 0666);
	else if (S_ISREG(old.st_mode))
		descriptor = open_replacement(output, &old);
	else
		descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
	output->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
	if (output->stream)
		return true;
	fail_with_errno(error, "write", path);
	output_abandon(output);
	return false;
}

bool output_commit(struct output *output, struct error *error)
{
	bool is_written = fflush(output->stream) == 0 && !ferror(output->stream);
	if (is_written && output->temporary)
		is_written =
			fsync(fileno(output->stream)) == 0 && rename(output->temporary, output->target) == 0;
	if (is_written) {
		free(output->temporary);
		output->temporary = NULL;
	} else {
		fail_with_errno(error, "write", output->target);
	}
	output_abandon(output);
	return is_written;
}

void output_abandon(struct output *output)
{
	if (output->stream)
		fclose(output->stream);
	if (output->temporary)
		unlink(output->temporary);
	free(output->temporary);
	free(output->target);
	*output = (struct output){0};
}

bool file_write(const char *path, struct slice contents, struct error *error)
{
	struct output output;
	if (!output_open(&output, path, error))
		return false;
	if (contents.length)
		fwrite(contents.bytes, 1, contents.length, output.stream);
	return output_commit(&output, error);
}

bool file_copy(const char *from, const char *to, struct error *error)
{
	struct stat status;
	if (stat(from, &status) == 0 && !S_ISREG(status.st_mode))
		return error_set(error, "%s is not a regular file", from);
	FILE *input = fopen(from, "rbe");
	if (!input)
		return fail_with_errno(error, "open", from);
	struct output output;
	bool is_copied = output_open(&output, to, error);
	char block[1 << 15];
	while (is_copied && !feof(input) && !ferror(output.stream)) {
		fwrite(block, 1, fread(block, 1, sizeof block, input), output.stream);
		is_copied = !ferror(input) || fail_with_errno(error, "read", from);
	}
	fclose(input);
	if (is_copied)
		return output_commit(&output, error);
	output_abandon(&output);
	return false;
}
