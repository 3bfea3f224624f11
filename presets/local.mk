# Every presets/KIND/NAME.frond is embedded in the binary.
preset_files = $(sort $(wildcard $(srcdir)/presets/*/*.frond))
nodist_libfrond_a_SOURCES = embedded_presets.c
CLEANFILES += embedded_presets.c
EXTRA_DIST += presets/embed.sh $(preset_files)

embedded_presets.c: presets/embed.sh $(preset_files) $(wildcard $(srcdir)/presets/*/)
	$(AM_V_GEN)$(SHELL) $(srcdir)/presets/embed.sh $(preset_files) >$@.new && mv $@.new $@
