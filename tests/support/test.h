/* cmocka, with the headers that it needs before it. */
#ifndef FROND_TESTS_SUPPORT_TEST_H
#define FROND_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Declares a test that needs no fixture. */
#define TEST(name) static void name(void **fixture __attribute__((unused)))

static inline void check_contains(const char *text, const char *part, const char *file, int line)
{
	if (!strstr(text, part)) {
		print_error("\"%s\" is not in:\n%s\n", part, text);
		_fail(file, line);
	}
}

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

#endif
