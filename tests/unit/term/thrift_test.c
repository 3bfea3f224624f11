#include "term/thrift.h"

#include <math.h>

#include "support/test.h"

/* Plays frames whose load is `full_load` with all colours, and `saving` times less for each step
 * down. Returns how often the levels changed. */
static int play(struct thrift *thrift, double *now_s, double seconds, double full_load,
                double saving)
{
	int changes = 0;
	for (double end_s = *now_s + seconds; *now_s < end_s;) {
		int levels = thrift_levels(thrift);
		double load = full_load / pow(saving, thrift->step);
		*now_s += fmax(load, 1) / 30;
		thrift_frame_sent(thrift, load, *now_s);
		changes += levels != thrift_levels(thrift);
	}
	return changes;
}

TEST(a_quick_link_keeps_every_colour)
{
	struct thrift thrift = {0};
	double now_s = 0;
	assert_int_equal(play(&thrift, &now_s, 60, 0.9, 2), 0);
	assert_false(thrift.is_limited);
}

TEST(levels_go_until_frames_fit_and_return_with_room)
{
	struct thrift thrift = {0};
	double now_s = 0;
	play(&thrift, &now_s, 2, 3, 2);
	assert_int_equal(thrift_levels(&thrift), 16);
	assert_true(thrift.is_limited);
	play(&thrift, &now_s, 6, 0.8, 2);
	assert_int_equal(thrift_levels(&thrift), 0);
	assert_false(thrift.is_limited);
}

TEST(colours_do_not_flicker_between_two_steps)
{
	struct thrift thrift = {0};
	double now_s = 0;
	play(&thrift, &now_s, 60, 1.2, 3);
	assert_true(play(&thrift, &now_s, 60, 1.2, 3) <= 2);
}

TEST(a_still_picture_gets_every_colour_and_keeps_them)
{
	struct thrift thrift = {0};
	double now_s = 0;
	play(&thrift, &now_s, 10, 100, 2);
	assert_int_equal(thrift_levels(&thrift), 1);
	now_s = thrift_rest(&thrift, now_s);
	assert_true(isinf(thrift_rest(&thrift, now_s)));
	assert_int_equal(thrift_levels(&thrift), 0);
	thrift_frame_sent(&thrift, 100, now_s + 3);
	assert_int_equal(thrift_levels(&thrift), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_quick_link_keeps_every_colour),
		cmocka_unit_test(levels_go_until_frames_fit_and_return_with_room),
		cmocka_unit_test(colours_do_not_flicker_between_two_steps),
		cmocka_unit_test(a_still_picture_gets_every_colour_and_keeps_them),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
