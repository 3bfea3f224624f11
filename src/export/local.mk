libfrond_a_SOURCES += src/export/export.h
