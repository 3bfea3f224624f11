libfrond_a_SOURCES += src/term/event.h src/term/grid.h src/term/terminal.h
