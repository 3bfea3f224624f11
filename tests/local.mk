libtest_a_SOURCES += tests/support/test.h
