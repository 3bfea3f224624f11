include src/lsystem/grammar.mk
