#include "support/test.h"

#include "support/hand.h"

TEST(each_preset_grows_a_pattern_that_lasts)
{
	size_t count = 0;
	for (size_t i = 0; preset_at(i); i++) {
		if (strcmp(preset_at(i)->kind, "reaction") != 0)
			continue;
		count++;
		struct scene *scene = scene_open(preset_at(i)->text);
		size_t dots = scene_count_dots(scene_picture(scene, 50, 15, NULL));
		if (*hand_notice(scene) || dots < 150)
			fail_msg("%s has %zu dots: %s", preset_at(i)->name, dots, hand_notice(scene));
		scene_close(scene);
	}
	assert_true(count > 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_preset_grows_a_pattern_that_lasts),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
