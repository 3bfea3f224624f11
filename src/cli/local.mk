frond_SOURCES += \
	src/cli/batch.c src/cli/batch.h \
	src/cli/commands.c src/cli/commands.h \
	src/cli/preferences.c src/cli/preferences.h \
	src/cli/help.c src/cli/help.h \
	src/cli/options.c src/cli/options.h \
	src/cli/report.c src/cli/report.h
libfrond_a_SOURCES += src/cli/no_screen.c
