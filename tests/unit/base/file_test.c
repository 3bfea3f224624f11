#include "base/file.h"

#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "support/scratch.h"
#include "support/test.h"

static void write_packed(const char *path, int lines)
{
	gzFile file = gzopen(path, "wb");
	for (int i = 0; i < lines; i++)
		gzprintf(file, "line %d\n", i);
	gzclose(file);
}

TEST(a_packed_file_is_unpacked_up_to_the_limit_and_must_be_whole)
{
	char *folder = scratch_new();
	struct scratch_path path = scratch_path(folder, "a.gz");
	struct text text = {0};
	struct error error;
	write_packed(path.string, 50000);
	assert_true(file_read(path.string, 1 << 20, &text, &error));
	assert_contains(text_string(&text), "line 49999\n");
	assert_false(file_read(path.string, 1 << 18, &text, &error));
	assert_contains(error.message, "limit of 256 KiB");
	assert_int_equal(truncate(path.string, 1000), 0);
	assert_false(file_read(path.string, 1 << 20, &text, &error));
	assert_contains(error.message, "cut short");
	text_free(&text);
	scratch_free(folder);
}

TEST(a_copy_of_a_packed_file_stays_packed)
{
	char *folder = scratch_new();
	struct scratch_path from = scratch_path(folder, "a.gz"), to = scratch_path(folder, "b.gz");
	struct text text = {0};
	struct error error;
	struct stat original, copy;
	write_packed(from.string, 50000);
	assert_true(file_copy(from.string, to.string, &error));
	assert_int_equal(stat(from.string, &original) | stat(to.string, &copy), 0);
	assert_int_equal(copy.st_size, original.st_size);
	assert_true(file_read(to.string, 1 << 20, &text, &error));
	assert_contains(text_string(&text), "line 49999\n");
	assert_false(file_copy("/dev/zero", to.string, &error));
	text_free(&text);
	scratch_free(folder);
}

TEST(a_named_file_must_be_regular)
{
	char *folder = scratch_new();
	struct scratch_path path = scratch_path(folder, "pipe");
	struct text text = {0};
	struct error error;
	assert_int_equal(mkfifo(path.string, 0600), 0);
	assert_false(file_read_regular(path.string, 100, &text, &error));
	assert_contains(error.message, "not a regular file");
	assert_false(file_read(folder, 100, &text, &error));
	assert_contains(error.message, "folder");
	scratch_free(folder);
}

TEST(writing_follows_a_link_and_keeps_the_mode)
{
	char *folder = scratch_new();
	struct scratch_path real = scratch_path(folder, "real");
	struct scratch_path link = scratch_path(folder, "link");
	struct error error;
	assert_int_equal(symlink("real", link.string), 0);
	assert_true(file_write(link.string, slice_of("first"), &error));
	chmod(real.string, 0640);
	assert_true(file_write(link.string, slice_of("second"), &error));
	struct stat status;
	assert_int_equal(lstat(link.string, &status), 0);
	assert_true(S_ISLNK(status.st_mode));
	assert_int_equal(stat(real.string, &status), 0);
	assert_int_equal(status.st_mode & 0777, 0640);
	assert_true(scratch_holds(folder, "real", "second"));
	scratch_free(folder);
}

TEST(an_abandoned_output_leaves_the_old_file_and_nothing_else)
{
	char *folder = scratch_new();
	scratch_write(folder, "a", "old");
	struct output output;
	struct error error;
	assert_true(output_open(&output, scratch_path(folder, "a").string, &error));
	fputs("new", output.stream);
	output_abandon(&output);
	assert_true(scratch_holds(folder, "a", "old"));
	assert_int_equal(scratch_count(folder, ".", ""), 1);
	scratch_free(folder);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_packed_file_is_unpacked_up_to_the_limit_and_must_be_whole),
		cmocka_unit_test(a_copy_of_a_packed_file_stays_packed),
		cmocka_unit_test(a_named_file_must_be_regular),
		cmocka_unit_test(writing_follows_a_link_and_keeps_the_mode),
		cmocka_unit_test(an_abandoned_output_leaves_the_old_file_and_nothing_else),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
