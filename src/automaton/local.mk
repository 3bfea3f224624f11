include src/automaton/front.mk
