#include "cli/help.h"

#include <string.h>

#include "cli/report.h"
#include "ui/ui.h"

static void format_usage(char *buffer, size_t size, enum verb verb)
{
	snprintf(buffer, size, "frond %s%s%s", verb_table[verb].name, verb == VERB_EDIT ? "" : " ",
	         verb_table[verb].operands);
}

static void format_option(char *buffer, size_t size, const struct option_entry *option)
{
	const char letter[] = {'-', option->letter, ',', ' ', '\0'};
	snprintf(buffer, size, "%s--%s%s%s", option->letter ? letter : "", option->name,
	         option->argument ? " " : "", option->argument ? option->argument : "");
}

/* Two columns, with the right one wrapped to fit 80 cells. */
static void print_pair(const char *left, const char *right)
{
	enum { LEFT_CELLS = 23, RIGHT_CELLS = 53 };
	for (struct slice rest = slice_of(right); rest.length; left = "") {
		size_t length = slice_head(rest, RIGHT_CELLS).length;
		while (length < rest.length && rest.bytes[length] != ' ')
			length--;
		printf("  %-*s  %.*s\n", LEFT_CELLS, left, (int)length, rest.bytes);
		rest = slice_from(rest, length + 1);
	}
}

void help_print_summary(void)
{
	char left[64];
	puts("frond: a live editor for L-systems, cellular automata, reaction-diffusion and\nVoronoi "
	     "diagrams.\n");
	for (enum verb verb = 0; verb < VERB_COUNT; verb++) {
		format_usage(left, sizeof(left), verb);
		print_pair(left, verb_table[verb].help);
	}
	puts("\nSOURCE is a file, a preset's name, FILE.l:Entry, or - for standard input.\n");
	for (size_t i = 0; option_at(i); i++) {
		const struct option_entry *option = option_at(i);
		format_option(left, sizeof(left), option);
		print_pair(left, option->help);
		if (option->choices)
			print_pair("", option->choices);
	}
	printf("\nFormats:");
	for (size_t i = 0; export_format_at(i); i++)
		printf(" %s", export_format_at(i)->name);
	puts("\n\nTry `frond`, `frond watch life` or `frond render dragon -n 12`.");
}

/* ---- Markdown ---- */

static void print_escaped(struct slice words)
{
	for (size_t i = 0; i < words.length; i++) {
		if (words.bytes[i] == '|')
			putchar('\\');
		putchar(words.bytes[i]);
	}
}

static void print_cell(const char *words)
{
	printf("| ");
	print_escaped(slice_of(words));
	putchar(' ');
}

static void print_code(struct slice code)
{
	const char *fence = memchr(code.bytes, '`', code.length) ? "`` " : "`";
	printf("%s", fence);
	print_escaped(code);
	printf("%s ", fence[1] ? " ``" : "`");
}

static void print_codes(const char *codes, char separator)
{
	struct slice code;
	for (struct slice rest = slice_of(codes ? codes : ""); slice_split(&rest, separator, &code);)
		print_code(code);
}

static void print_code_cell(const char *codes, char separator)
{
	printf("| ");
	print_codes(codes, separator);
}

static void print_last_cell(const char *words)
{
	print_cell(words);
	puts("|");
}

static void print_keys(void)
{
	const char *where = "";
	struct ui_key_help line;
	for (size_t i = 0; ui_key_help_at(i, &line); i++) {
		if (strcmp(where, line.where) != 0)
			printf("\n## %s\n\n| Keys | Name in the palette | What it does |\n|---|---|---|\n",
			       line.where);
		where = line.where;
		print_code_cell(line.keys, ' ');
		print_cell(line.name);
		print_last_cell(line.help);
	}
}

static void print_setting_table(const char *title, const struct setting_table *table)
{
	printf("\n## %s\n\n| Key | Default | Choices | Meaning |\n|---|---|---|---|\n", title);
	for (size_t i = 0; i < table->count; i++) {
		const struct setting *setting = &table->items[i];
		print_code_cell(setting->name, ' ');
		print_codes(setting->aliases, ' ');
		print_code_cell(setting->initial, '\n');
		printf("| ");
		struct slice choice;
		for (size_t j = 0; setting_choice(setting, j, &choice); j++)
			print_code(choice);
		print_last_cell(setting->help);
	}
}

static void print_names(const char *title, const char *(*name_at)(size_t))
{
	printf("\n## %s\n\n", title);
	for (size_t i = 0; name_at(i); i++)
		printf("`%s`%c", name_at(i), i % 8 == 7 || !name_at(i + 1) ? '\n' : ' ');
}

static void print_settings(void)
{
	print_setting_table("Every kind", document_shared_settings());
	for (size_t i = 0; engine_at(i); i++) {
		const struct engine *engine = engine_at(i);
		print_setting_table(engine->title, &engine->settings);
		if (engine->symbols)
			puts("\n| Symbol | Meaning |\n|---|---|");
		for (const struct symbol_help *symbol = engine->symbols; symbol && symbol->symbol;
		     symbol++) {
			print_code_cell(symbol->symbol, '\n');
			print_last_cell(symbol->help);
		}
	}
	puts("\n## Functions\n\n| Function | Value |\n|---|---|");
	for (size_t i = 0; expr_function(i); i++) {
		struct slice value = slice_of(expr_function(i)->help);
		struct slice call;
		slice_split(&value, ':', &call);
		printf("| ");
		print_code(call);
		print_last_cell(slice_trim(value).bytes);
	}
	print_names("Palettes", palette_name);
	print_names("Colours", color_name);
}

static void print_options(void)
{
	char left[64];
	puts("\n## Commands\n\n| Command | What it does |\n|---|---|");
	for (enum verb verb = 0; verb < VERB_COUNT; verb++) {
		format_usage(left, sizeof(left), verb);
		print_code_cell(left, '\n');
		print_last_cell(verb_table[verb].help);
	}
	puts("\n## Options\n\n| Option | Commands | Choices | Meaning |\n|---|---|---|---|");
	for (size_t i = 0; option_at(i); i++) {
		const struct option_entry *option = option_at(i);
		format_option(left, sizeof(left), option);
		print_code_cell(left, '\n');
		printf("| %s", option->verbs == UINT32_MAX ? "all " : "");
		for (enum verb verb = 0; verb < VERB_COUNT && option->verbs != UINT32_MAX; verb++)
			if (option->verbs & 1U << verb)
				printf("%s ", verb == VERB_EDIT ? "editor" : verb_table[verb].name);
		print_code_cell(option->choices, ' ');
		print_last_cell(option->help);
	}
	puts("\n## Formats\n\n| Format | What it holds |\n|---|---|");
	for (size_t i = 0; export_format_at(i); i++) {
		print_code_cell(export_format_at(i)->name, ' ');
		print_last_cell(export_format_at(i)->help);
	}
}

static const struct help_topic topics[] = {
	{"keys", "Keys", print_keys},
	{"settings", "Settings", print_settings},
	{"options", "Commands and options", print_options},
};

const struct help_topic *help_topic_at(size_t index)
{
	return index < COUNT_OF(topics) ? &topics[index] : NULL;
}

bool command_help(const struct request *request)
{
	if (!request->operand_count) {
		help_print_summary();
		return true;
	}
	for (size_t i = 0; i < COUNT_OF(topics); i++) {
		if (strcmp(request->operands[0], topics[i].name) == 0) {
			printf("# %s\n\n`frond help %s` prints this page.\n", topics[i].title, topics[i].name);
			topics[i].print();
			return true;
		}
	}
	struct error error;
	error_set(&error, "there is no topic `%s`", request->operands[0]);
	error_hint(&error, "the topics are keys, settings and options");
	report_error(&error);
	return false;
}
