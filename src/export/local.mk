libfrond_a_SOURCES += \
	src/export/export.c src/export/export.h \
	src/export/formats.c \
	src/export/gif.c \
	src/export/obj.c \
	src/export/quantize.c src/export/quantize.h \
	src/export/task.c src/export/task.h \
	src/export/terminal_text.c \
	src/export/timeline.c src/export/timeline.h

if HAVE_CAIRO
libfrond_a_SOURCES += src/export/image.c src/export/sheet.c src/export/sheet.h
endif
