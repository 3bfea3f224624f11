#include "lang/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/file.h"
#include "lang/clean.h"
#include "lang/constants.h"
#include "lang/statement.h"

struct splitter {
	struct source *source;
	char *clean;
	struct statement_list statements;
	struct span *comments;
	size_t comment_count, comment_capacity;
	/* What a line continues when it is indented deeper than the last statement. */
	bool in_block, in_production;
	size_t statement_indent;
};

struct slice source_slice(const struct source *source, struct span span)
{
	return (struct slice){source->clean + span.start, span.end - span.start};
}

struct span source_span(const struct source *source, struct slice slice)
{
	uint32_t start = (uint32_t)(slice.bytes - source->clean);
	return (struct span){start, start + (uint32_t)slice.length};
}

static bool is_letter(uint32_t character)
{
	if (character < 0x80)
		return isalpha((int)character) || character == '_';
	utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
	return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_MN;
}

struct slice source_name(struct slice slice)
{
	enum { SUBSCRIPT_0 = 0x2080, SUBSCRIPT_9 = 0x2089 };
	size_t length = 0;
	for (size_t next = 0; next < slice.length; length = next) {
		uint32_t character = slice_next(slice, &next);
		bool is_digit = (character >= '0' && character <= '9') ||
		                (character >= SUBSCRIPT_0 && character <= SUBSCRIPT_9);
		if (!is_letter(character) && !(is_digit && length))
			break;
	}
	return (struct slice){slice.bytes, length};
}

bool source_check_encoding(struct slice text, struct error *error)
{
	if (text.length && memchr(text.bytes, '\0', text.length)) {
		error_set(error, "this is not UTF-8 text: it may be UTF-16, or not text at all");
		return error_hint(error, "save it as UTF-8");
	}
	uint32_t valid = (uint32_t)slice_valid_length(text);
	if (valid == text.length)
		return true;
	error_at(error, (struct span){valid, valid + 1},
	         "this is not UTF-8 text: it may be Latin-1 or Windows-1252");
	return error_hint(error, "save it as UTF-8");
}

static bool is_one_of(struct slice key, const char *names)
{
	struct slice name;
	for (struct slice rest = slice_of(names); slice_split(&rest, ' ', &name);)
		if (slice_same_nocase(key, name))
			return true;
	return false;
}

static bool is_color(struct slice from_hash)
{
	size_t digits = 0;
	while (digits + 1 < from_hash.length && isxdigit((unsigned char)from_hash.bytes[digits + 1]))
		digits++;
	return (digits == 3 || digits == 6) && !source_name(slice_from(from_hash, digits + 1)).length;
}

/* `key` is that of the setting which the line belongs to, if any. */
static size_t find_comment(struct slice line, struct slice key)
{
	bool takes_colors =
		is_one_of(key, "color colour colors colours palette background fill leaves ghost");
	for (size_t i = statement_is_directive(line); i < line.length; i++)
		if (line.bytes[i] == '#' && (i == 0 || line.bytes[i - 1] == ' ') &&
		    !(takes_colors && is_color(slice_from(line, i))))
			return i;
	return line.length;
}

/* Records and blanks the line's comment, and returns what is left. */
static struct slice strip_comment(struct splitter *splitter, struct slice line, struct slice key)
{
	size_t length = find_comment(line, key);
	if (length < line.length) {
		struct span comment = source_span(splitter->source, slice_from(line, length));
		splitter->comments = memory_reserve(splitter->comments, &splitter->comment_capacity,
		                                    splitter->comment_count + 1, sizeof(comment));
		splitter->comments[splitter->comment_count++] = comment;
		memset(splitter->clean + comment.start, ' ', comment.end - comment.start);
	}
	return slice_trim((struct slice){line.bytes, length});
}

static size_t indent_of(struct slice line)
{
	enum { TAB_STOP = 8, NO_BREAK_SPACE = 0xa0, BYTE_ORDER_MARK = 0xfeff };
	size_t columns = 0;
	for (size_t offset = 0; offset < line.length;) {
		uint32_t character = slice_next(line, &offset);
		if (character == '\t')
			columns += TAB_STOP - columns % TAB_STOP;
		else if (character == ' ' || character == NO_BREAK_SPACE)
			columns++;
		else if (character != BYTE_ORDER_MARK)
			break;
	}
	return columns;
}

static struct slice cleaned(struct splitter *splitter, struct slice line)
{
	clean_line(splitter->clean + source_span(splitter->source, line).start, line.length);
	return slice_trim(line);
}

static void extend_block(struct splitter *splitter, struct slice line)
{
	struct statement *block = &splitter->statements.items[splitter->statements.count - 1];
	struct slice key = source_slice(splitter->source, block->key);
	if (is_one_of(key, "pattern table"))
		line = slice_trim(line);
	else
		line = strip_comment(splitter, cleaned(splitter, line), key);
	if (!line.length)
		return;
	struct span span = source_span(splitter->source, line);
	if (!block->is_block)
		block->value.start = span.start;
	block->is_block = true;
	block->value.end = block->whole.end = span.end;
}

/* The book breaks a long production, and indents the rest. */
static bool continue_production(struct splitter *splitter, struct slice line, size_t indent)
{
	if (!splitter->in_production || indent <= splitter->statement_indent)
		return false;
	struct statement *production = &splitter->statements.items[splitter->statements.count - 1];
	production->value.end = production->whole.end = source_span(splitter->source, line).end;
	return true;
}

static bool read_line(struct splitter *splitter, struct slice line, struct error *error)
{
	size_t indent = indent_of(line);
	if (splitter->in_block && indent > splitter->statement_indent) {
		extend_block(splitter, line);
		return true;
	}
	line = cleaned(splitter, line);
	line = strip_comment(splitter, line, statement_setting_key(line));
	if (!line.length)
		return true;
	struct statement_list *list = &splitter->statements;
	size_t count = list->count;
	bool is_read = statement_read(splitter->source, line, list, error);
	if (!is_read && list->count == count && continue_production(splitter, line, indent))
		return true;
	const struct statement *last = list->count > count ? &list->items[list->count - 1] : NULL;
	splitter->in_block =
		last && last->kind == STATEMENT_SETTING && last->value.start == last->value.end;
	splitter->in_production = last && last->kind == STATEMENT_PRODUCTION &&
	                          last->whole.end == source_span(splitter->source, line).end;
	splitter->statement_indent = indent;
	return is_read;
}

static struct span comment_words(const struct source *source, struct span comment)
{
	while (comment.start < comment.end && strchr("# \t", source->text.bytes[comment.start]))
		comment.start++;
	return comment;
}

static void find_title(struct source *source)
{
	const struct span *comments = source->comments;
	if (source->comment_count == 0)
		return;
	source->title = comment_words(source, comments[0]);
	if (source->comment_count == 1)
		return;
	struct slice between = source_slice(source, (struct span){comments[0].end, comments[1].start});
	struct slice line;
	slice_split(&between, '\n', &line);
	if (!slice_trim(between).length && !memchr(between.bytes, '\n', between.length))
		source->description = comment_words(source, comments[1]);
}

bool source_parse(struct source *source, struct slice text, struct arena *arena,
                  struct error *error)
{
	*source = (struct source){
		.text = slice_of(""), .clean = "", .title = SPAN_NONE, .description = SPAN_NONE};
	if (text.length > FILE_DOCUMENT_LIMIT)
		return error_set(error, "the document is larger than the limit of 16 MiB");
	struct splitter splitter = {source, .clean = arena_string(arena, text.bytes, text.length)};
	source->text = (struct slice){arena_string(arena, text.bytes, text.length), text.length};
	source->clean = splitter.clean;

	bool is_good = source_check_encoding(text, error);
	struct error later;
	struct slice line;
	for (struct slice rest = {source->clean, text.length}; slice_split(&rest, '\n', &line);)
		is_good = read_line(&splitter, line, is_good ? error : &later) && is_good;

	source->statement_count = splitter.statements.count;
	source->statements = arena_copy(arena, splitter.statements.items, splitter.statements.count,
	                                sizeof(struct statement));
	source->comment_count = splitter.comment_count;
	source->comments =
		arena_copy(arena, splitter.comments, splitter.comment_count, sizeof(struct span));
	free(splitter.statements.items);
	free(splitter.comments);
	find_title(source);
	return constants_collect(source, arena, is_good ? error : &later) && is_good;
}
