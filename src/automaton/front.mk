# Rules, file formats and the engine.
libfrond_a_SOURCES += \
	src/automaton/interner.c src/automaton/interner.h src/automaton/notation.c \
	src/automaton/notation.h src/automaton/notation_block.c src/automaton/notation_range.c \
	src/automaton/rule.c src/automaton/rule.h src/automaton/rule_file.c \
	src/automaton/rule_file.h src/automaton/scanner.c src/automaton/scanner.h \
	src/automaton/table.c src/automaton/table.h src/automaton/topology.c \
	src/automaton/topology.h src/automaton/transitions.c src/automaton/transitions.h \
	src/automaton/tree.c
