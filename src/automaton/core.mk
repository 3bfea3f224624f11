# Kernels, the three methods, and the universe that chooses among them.
libfrond_a_SOURCES += \
	src/automaton/bitmap.c src/automaton/bitmap.h src/automaton/circuit.c src/automaton/circuit.h \
	src/automaton/collector.c src/automaton/collector.h src/automaton/counter.c \
	src/automaton/counter.h src/automaton/fingerprint.c src/automaton/fingerprint.h \
	src/automaton/grid.c src/automaton/grid.h src/automaton/hashlife.c src/automaton/hashlife.h \
	src/automaton/kernel.c src/automaton/kernel.h src/automaton/lookup.c src/automaton/lookup.h \
	src/automaton/packing.c src/automaton/packing.h src/automaton/patch.c src/automaton/patch.h \
	src/automaton/pool.c src/automaton/pool.h src/automaton/quadtree.c src/automaton/quadtree.h \
	src/automaton/referee.c src/automaton/referee.h src/automaton/root_cells.c \
	src/automaton/root_cells.h src/automaton/root_quads.c src/automaton/root_quads.h \
	src/automaton/root_survey.c src/automaton/root_survey.h src/automaton/sampler.c \
	src/automaton/sampler.h src/automaton/sheet.c src/automaton/sheet.h src/automaton/tiles.c \
	src/automaton/tiles.h src/automaton/tileset.c src/automaton/tileset.h src/automaton/universe.c \
	src/automaton/universe.h src/automaton/universe_look.c src/automaton/universe_parts.h \
	src/automaton/universe_seek.c src/automaton/vector.c src/automaton/vector.h \
	src/automaton/vector_loops.h

libfrond_a_SOURCES += src/automaton/ghosts.c src/automaton/ghosts.h src/automaton/transfer.c src/automaton/transfer.h src/automaton/range_grid.c src/automaton/range_grid.h
libtest_a_SOURCES += tests/unit/automaton/reference.c tests/unit/automaton/reference.h \
	tests/unit/automaton/random_rule.c tests/unit/automaton/random_rule.h
test_programs += tests/unit/automaton/methods_test tests/unit/automaton/universe_test \
	tests/unit/automaton/universe_look_test
benchmark_programs += tests/bench/automaton_bench
