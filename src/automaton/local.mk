include src/automaton/core.mk
include src/automaton/front.mk
