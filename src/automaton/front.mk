# Rules, file formats and the engine.
libfrond_a_SOURCES += \
	src/automaton/ages.c src/automaton/ages.h src/automaton/apgcode.c \
	src/automaton/apgcode.h src/automaton/automaton.h src/automaton/draw.c \
	src/automaton/engine.c src/automaton/engine.h src/automaton/feed.c \
	src/automaton/feed.h src/automaton/identify.c src/automaton/import.c \
	src/automaton/interner.c src/automaton/interner.h src/automaton/model.c \
	src/automaton/model.h src/automaton/mutate.c src/automaton/notation.c \
	src/automaton/notation.h src/automaton/notation_block.c src/automaton/notation_range.c \
	src/automaton/paint.c src/automaton/pattern.c src/automaton/pattern.h \
	src/automaton/read_macrocell.c src/automaton/read_plain.c src/automaton/read_rle.c \
	src/automaton/region.c src/automaton/region.h src/automaton/rule.c \
	src/automaton/rule.h src/automaton/rule_file.c src/automaton/rule_file.h \
	src/automaton/scanner.c src/automaton/scanner.h src/automaton/seek.c \
	src/automaton/settling.c src/automaton/settling.h src/automaton/start.c \
	src/automaton/table.c src/automaton/table.h src/automaton/topology.c \
	src/automaton/topology.h src/automaton/transitions.c src/automaton/transitions.h \
	src/automaton/tree.c src/automaton/write.c
