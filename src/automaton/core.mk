# What a rule does to a block of cells.
libfrond_a_SOURCES += \
	src/automaton/kernels/circuit.c src/automaton/kernels/circuit.h \
	src/automaton/kernels/counter.c src/automaton/kernels/counter.h src/automaton/kernels/kernel.c \
	src/automaton/kernels/kernel.h src/automaton/kernels/lookup.c src/automaton/kernels/lookup.h \
	src/automaton/kernels/patch.c src/automaton/kernels/patch.h src/automaton/kernels/vector.c \
	src/automaton/kernels/vector.h src/automaton/kernels/vector_loops.h

# The bounded grid and the active tiles.
libfrond_a_SOURCES += \
	src/automaton/sheets/bitmap.c src/automaton/sheets/bitmap.h src/automaton/sheets/ghosts.c \
	src/automaton/sheets/ghosts.h src/automaton/sheets/grid.c src/automaton/sheets/grid.h \
	src/automaton/sheets/packing.c src/automaton/sheets/packing.h \
	src/automaton/sheets/range_grid.c src/automaton/sheets/range_grid.h \
	src/automaton/sheets/sheet.c src/automaton/sheets/sheet.h src/automaton/sheets/tiles.c \
	src/automaton/sheets/tiles.h src/automaton/sheets/tileset.c src/automaton/sheets/tileset.h

# HashLife and its tree.
libfrond_a_SOURCES += \
	src/automaton/hashlife/collector.c src/automaton/hashlife/collector.h \
	src/automaton/hashlife/hashlife.c src/automaton/hashlife/hashlife.h \
	src/automaton/hashlife/pool.c src/automaton/hashlife/pool.h src/automaton/hashlife/quadtree.c \
	src/automaton/hashlife/quadtree.h src/automaton/hashlife/root_cells.c \
	src/automaton/hashlife/root_cells.h src/automaton/hashlife/root_quads.c \
	src/automaton/hashlife/root_quads.h src/automaton/hashlife/root_survey.c \
	src/automaton/hashlife/root_survey.h

# The universe, which chooses among those.
libfrond_a_SOURCES += \
	src/automaton/universe.h src/automaton/universe/fingerprint.c \
	src/automaton/universe/fingerprint.h src/automaton/universe/referee.c \
	src/automaton/universe/referee.h src/automaton/universe/sampler.c \
	src/automaton/universe/sampler.h src/automaton/universe/transfer.c \
	src/automaton/universe/transfer.h src/automaton/universe/universe.c \
	src/automaton/universe/universe_look.c src/automaton/universe/universe_parts.h \
	src/automaton/universe/universe_seek.c

libtest_a_SOURCES += tests/unit/automaton/reference.c tests/unit/automaton/reference.h \
	tests/unit/automaton/random_rule.c tests/unit/automaton/random_rule.h
test_programs += tests/unit/automaton/methods_test tests/unit/automaton/universe_test \
	tests/unit/automaton/universe_look_test
benchmark_programs += tests/bench/automaton_bench
