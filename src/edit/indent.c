#include "edit/indent.h"

#include "edit/motion.h"

enum { BYTE_ORDER_MARK = 0xfeff };

static const char deeper[] = "  ";

/* The blanks that start the line, as far as `offset`. */
static struct slice indent_before(const struct buffer *buffer, size_t offset)
{
	size_t start = motion_line_start(buffer_text(buffer), offset);
	size_t end = motion_indent_end(buffer_text(buffer), offset);
	return buffer_part(buffer, (struct range){start, end < offset ? end : offset});
}

/* Whether the line, as far as `offset`, is a key and its colon. */
static bool opens_block(const struct buffer *buffer, size_t offset)
{
	size_t start = motion_line_start(buffer_text(buffer), offset);
	struct slice line = slice_trim(buffer_part(buffer, (struct range){start, offset}));
	size_t key_length = 0;
	while (key_length < line.length && motion_is_word_byte(line.bytes[key_length]))
		key_length++;
	return key_length > 1 && key_length + 1 == line.length && line.bytes[key_length] == ':';
}

static void append_break(struct text *text, const struct buffer *buffer, size_t offset)
{
	text_append_string(text, "\n");
	text_append(text, indent_before(buffer, offset));
	if (opens_block(buffer, offset))
		text_append_string(text, deeper);
}

void indent_break_line(struct buffer *buffer)
{
	struct range range = buffer_selection(buffer);
	size_t line_start = motion_line_start(buffer_text(buffer), range.start);
	size_t line_end = motion_line_end(buffer_text(buffer), range.start);
	if (line_end > line_start && range.start == line_end && range.end == line_end &&
	    motion_indent_end(buffer_text(buffer), line_end) == line_end) {
		buffer_replace(buffer, (struct range){line_start, line_end}, slice_of(""), CHANGE_ALONE);
		return;
	}
	struct text line_break = {0};
	append_break(&line_break, buffer, range.start);
	buffer_replace(buffer, range, text_slice(&line_break), CHANGE_ALONE);
	text_free(&line_break);
}

static void append_clean(struct text *text, struct slice pasted)
{
	uint32_t previous = 0;
	for (size_t at = 0; at < pasted.length;) {
		uint32_t character = slice_next(pasted, &at);
		if (character == '\r')
			text_append_character(text, '\n');
		else if (character != BYTE_ORDER_MARK && character != 0 &&
		         (character != '\n' || previous != '\r'))
			text_append_character(text, character);
		previous = character;
	}
}

/* Lines that were copied from a block bring their own indent. */
static bool later_lines_are_indented(struct slice lines)
{
	struct slice line;
	slice_split(&lines, '\n', &line);
	while (slice_split(&lines, '\n', &line))
		if (line.length > 0 && motion_indent_end(line, 0) == 0)
			return false;
	return true;
}

void indent_paste(struct buffer *buffer, struct slice pasted)
{
	struct range range = buffer_selection(buffer);
	struct text clean = {0}, line_break = {0}, indented = {0};
	append_clean(&clean, pasted);
	struct slice lines = text_slice(&clean);
	bool starts_block =
		opens_block(buffer, range.start) && motion_line_end(lines, 0) + 1 < lines.length;
	if (starts_block || !later_lines_are_indented(lines))
		append_break(&line_break, buffer, range.start);
	else
		text_append_string(&line_break, "\n");

	if (starts_block && lines.bytes[0] != '\n')
		text_append(&indented, text_slice(&line_break));
	for (size_t start = 0; start < lines.length;) {
		size_t end = motion_line_end(lines, start);
		text_append(&indented, (struct slice){lines.bytes + start, end - start});
		if (end < lines.length)
			text_append(&indented,
			            end + 1 < lines.length ? text_slice(&line_break) : slice_of("\n"));
		start = end + 1;
	}
	buffer_replace(buffer, range, text_slice(&indented), CHANGE_ALONE);
	text_free(&clean);
	text_free(&line_break);
	text_free(&indented);
}
