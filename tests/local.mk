libtest_a_SOURCES += tests/support/test.h
libtest_a_SOURCES += tests/support/bench.c tests/support/bench.h tests/support/scene.c tests/support/scene.h
