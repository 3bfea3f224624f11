#include "edit/disk.h"

#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/scratch.h"
#include "support/test.h"

static struct disk *following(const char *folder, const char *name)
{
	struct disk *disk = disk_new();
	disk_follow(disk, scratch_path(folder, name).string);
	return disk;
}

static void assert_changed(struct disk *disk)
{
	assert_int_equal(poll(&(struct pollfd){disk_descriptor(disk), POLLIN, 0}, 1, 0), 1);
	assert_true(disk_changed(disk));
	assert_false(disk_differs(disk));
}

TEST(writing_and_renaming_are_both_noticed_again_and_again)
{
	char *folder = scratch_new();
	scratch_write(folder, "a", "one");
	struct disk *disk = following(folder, "a");
	assert_false(disk_changed(disk));
	scratch_replace(folder, "a", "two");
	assert_changed(disk);
	scratch_replace(folder, "a", "three");
	assert_changed(disk);
	scratch_write(folder, "a", "");
	assert_changed(disk);
	disk_free(disk);
	scratch_free(folder);
}

TEST(a_save_a_touch_a_neighbour_and_a_removal_are_no_change)
{
	char *folder = scratch_new();
	struct disk *disk = disk_new();
	struct error error;
	assert_true(disk_save(disk, scratch_path(folder, "a").string, slice_of("one"), &error));
	assert_false(disk_changed(disk));
	scratch_write(folder, "a", "one");
	scratch_write(folder, "b", "two");
	assert_false(disk_changed(disk));
	unlink(scratch_path(folder, "a").string);
	assert_false(disk_changed(disk));
	disk_free(disk);
	scratch_free(folder);
}

TEST(a_file_is_not_read_while_half_written)
{
	char *folder = scratch_new();
	struct disk *disk = following(folder, "a");
	FILE *file = fopen(scratch_path(folder, "a").string, "w");
	fputs("half", file);
	fflush(file);
	assert_false(disk_changed(disk));
	fputs(" and half", file);
	fclose(file);
	assert_changed(disk);
	disk_free(disk);
	scratch_free(folder);
}

TEST(a_symlink_is_followed_for_changes_and_for_saving)
{
	char *folder = scratch_new();
	mkdir(scratch_path(folder, "real").string, 0700);
	scratch_write(folder, "real/a", "one");
	chmod(scratch_path(folder, "real/a").string, 0640);
	assert_int_equal(symlink("real/a", scratch_path(folder, "link").string), 0);
	struct disk *disk = following(folder, "link");
	struct error error;
	assert_true(disk_save(disk, scratch_path(folder, "link").string, slice_of("two"), &error));
	assert_true(scratch_holds(folder, "real/a", "two"));
	struct stat status;
	stat(scratch_path(folder, "real/a").string, &status);
	assert_int_equal(status.st_mode & 0777, 0640);
	scratch_replace(folder, "real/a", "three");
	assert_changed(disk);
	disk_free(disk);
	scratch_free(folder);
}

TEST(a_folder_that_is_removed_and_made_again_is_still_watched)
{
	char *folder = scratch_new();
	mkdir(scratch_path(folder, "sub").string, 0700);
	scratch_write(folder, "sub/a", "one");
	struct disk *disk = following(folder, "sub/a");
	unlink(scratch_path(folder, "sub/a").string);
	rmdir(scratch_path(folder, "sub").string);
	assert_false(disk_changed(disk));
	mkdir(scratch_path(folder, "sub").string, 0700);
	assert_false(disk_changed(disk));
	scratch_write(folder, "sub/a", "two");
	assert_changed(disk);
	disk_free(disk);
	scratch_free(folder);
}

TEST(a_failed_save_leaves_the_old_file_followed)
{
	char *folder = scratch_new();
	struct disk *disk = following(folder, "a");
	struct error error;
	assert_false(disk_save(disk, scratch_path(folder, "missing/b").string, slice_of("x"), &error));
	scratch_write(folder, "a", "one");
	assert_changed(disk);
	disk_follow(disk, NULL);
	scratch_write(folder, "a", "two");
	assert_false(disk_changed(disk));
	disk_free(disk);
	scratch_free(folder);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(writing_and_renaming_are_both_noticed_again_and_again),
		cmocka_unit_test(a_save_a_touch_a_neighbour_and_a_removal_are_no_change),
		cmocka_unit_test(a_file_is_not_read_while_half_written),
		cmocka_unit_test(a_symlink_is_followed_for_changes_and_for_saving),
		cmocka_unit_test(a_folder_that_is_removed_and_made_again_is_still_watched),
		cmocka_unit_test(a_failed_save_leaves_the_old_file_followed),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
