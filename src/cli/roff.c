#include "cli/roff.h"

#include <string.h>

#include "cli/options.h"
#include "ui/ui.h"

static void print_escaped(const char *words)
{
	static const char *const escapes[128] = {['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq",
	                                         ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti"};
	struct slice text = slice_of(words);
	for (size_t offset = 0; offset < text.length;) {
		uint32_t character = slice_next(text, &offset);
		if (character >= COUNT_OF(escapes))
			printf("\\[u%04X]", character);
		else if (escapes[character])
			fputs(escapes[character], stdout);
		else
			putchar((int)character);
	}
}

/* Clears `term`. */
static void print_item(struct text *term, const char *argument, const char *help)
{
	fputs(".TP\n\\fB", stdout);
	print_escaped(text_string(term));
	fputs(argument ? "\\fR \\fI" : "", stdout);
	print_escaped(argument ? argument : "");
	fputs("\\fR\n\\&", stdout);
	print_escaped(help);
	putchar('\n');
	text_clear(term);
}

static void print_options(struct text *term)
{
	puts(".SH OPTIONS");
	for (size_t i = 0; option_at(i); i++) {
		const struct option_entry *option = option_at(i);
		if (option->letter)
			text_printf(term, "-%c, ", option->letter);
		text_printf(term, "--%s", option->name);
		print_item(term, option->argument, option->help);
		if (option->choices)
			printf("(%s)\n", option->choices);
	}
}

static void print_keys(struct text *term)
{
	const char *where = "";
	struct ui_key_help line;
	puts(".SH KEYS\nThe palette lists every action by name, also those that have no key.");
	for (size_t i = 0; ui_key_help_at(i, &line); i++) {
		if (!line.keys[0])
			continue;
		if (strcmp(where, line.where) != 0)
			printf(".SS %s\n", line.where);
		where = line.where;
		text_append_string(term, line.keys);
		print_item(term, NULL, line.help);
	}
}

void roff_print_tables(void)
{
	struct text term = {0};
	puts(".SH COMMANDS");
	for (enum verb verb = 0; verb < VERB_COUNT; verb++) {
		text_printf(&term, "frond%s%s", verb == VERB_EDIT ? "" : " ", verb_table[verb].name);
		print_item(&term, verb_table[verb].operands, verb_table[verb].help);
	}
	print_options(&term);
	puts(".SH FORMATS");
	for (size_t i = 0; export_format_at(i); i++) {
		text_append_string(&term, export_format_at(i)->name);
		print_item(&term, NULL, export_format_at(i)->help);
	}
	print_keys(&term);
	text_free(&term);
}
