# Reading L-systems: the grammar, other programs' files and mutation.
libfrond_a_SOURCES += src/lsystem/alphabet.c src/lsystem/alphabet.h src/lsystem/fractint.c \
	src/lsystem/grammar.c src/lsystem/grammar.h src/lsystem/grammar_equal.c \
	src/lsystem/grammar_help.c src/lsystem/grammar_settings.c src/lsystem/mutate.c \
	src/lsystem/parser.h src/lsystem/production.c src/lsystem/review.c src/lsystem/spelling.c
