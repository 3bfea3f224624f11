#include "lang/statement.h"

#include <ctype.h>
#include <string.h>

struct reader {
	const struct source *source;
	struct statement_list *list;
	struct error *error;
};

static struct slice after(struct slice slice, size_t length)
{
	return slice_trim(slice_from(slice, length));
}

static struct slice before(struct slice slice, size_t length)
{
	return slice_trim((struct slice){slice.bytes, length});
}

static struct statement *add(const struct reader *reader, enum statement_kind kind,
                             struct slice whole, struct slice key, struct slice value)
{
	struct statement_list *list = reader->list;
	list->items =
		memory_reserve(list->items, &list->capacity, list->count + 1, sizeof(*list->items));
	list->items[list->count] = (struct statement){
		.kind = kind,
		.whole = source_span(reader->source, whole),
		.key = source_span(reader->source, key),
		.value = source_span(reader->source, value),
	};
	return &list->items[list->count++];
}

static bool starts_with_equals(struct slice slice)
{
	return slice_starts_with(slice, "=") && !slice_starts_with(slice, "=>");
}

static size_t first_character_length(struct slice slice)
{
	size_t length = 0;
	if (slice.length)
		slice_next(slice, &length);
	return length;
}

static size_t digit_count(struct slice slice)
{
	size_t count = 0;
	while (count < slice.length && isdigit((unsigned char)slice.bytes[count]))
		count++;
	return count;
}

bool statement_is_directive(struct slice line)
{
	if (slice_starts_with(line, "#ignore"))
		return slice_starts_with(after(line, strlen("#ignore")), ":");
	return slice_starts_with(line, "#define ") &&
	       source_name(after(line, strlen("#define"))).length;
}

static void read_directive(const struct reader *reader, struct slice line)
{
	struct slice word = source_name(slice_from(line, 1));
	struct slice rest = after(line, 1 + word.length);
	if (slice_equals(word, "ignore")) {
		add(reader, STATEMENT_SETTING, line, word, after(rest, 1));
		return;
	}
	struct slice name = source_name(rest);
	struct slice value = after(rest, name.length);
	/* The book's definitions end in C comments. */
	const char *remark = memmem(value.bytes, value.length, "/*", 2);
	if (remark)
		value = before(value, (size_t)(remark - value.bytes));
	add(reader, STATEMENT_CONSTANT, line, name,
	    starts_with_equals(value) ? after(value, 1) : value);
}

static bool try_constant(const struct reader *reader, struct slice line)
{
	if (!slice_starts_with(line, "let "))
		return false;
	struct slice rest = after(line, strlen("let"));
	struct slice name = source_name(rest);
	rest = after(rest, name.length);
	if (!name.length || !starts_with_equals(rest))
		return false;
	add(reader, STATEMENT_CONSTANT, line, name, after(rest, 1));
	return true;
}

static bool try_equation(const struct reader *reader, struct slice line)
{
	struct slice name = source_name(line);
	struct slice rest = after(line, name.length);
	enum statement_kind kind = STATEMENT_EQUATION;
	if (slice_starts_with(rest, "(0)"))
		kind = STATEMENT_START;
	else if (!slice_starts_with(rest, "'"))
		return false;
	rest = after(rest, kind == STATEMENT_START ? 3 : 1);
	if (!name.length || !starts_with_equals(rest))
		return false;
	add(reader, kind, line, name, after(rest, 1));
	return true;
}

/* Drops `p1:`, `p₁:` or `rule 2:`. */
static struct slice without_label(struct slice line)
{
	size_t letters = 0;
	while (letters < line.length && isalpha((unsigned char)line.bytes[letters]))
		letters++;
	struct slice word = {line.bytes, letters};
	struct slice rest = after(line, letters);
	size_t digits = digit_count(rest);
	while (slice_starts_with(slice_from(rest, digits), "\xe2\x82")) /* a subscript */
		digits += 3;
	rest = after(rest, digits);
	bool is_label = slice_equals_nocase(word, "rule") || slice_equals_nocase(word, "production") ||
	                (digits && (slice_equals_nocase(word, "p") || slice_equals_nocase(word, "r")));
	return is_label && slice_starts_with(rest, ":") ? after(rest, 1) : line;
}

static size_t arrow_length(struct slice slice)
{
	if (slice_starts_with(slice, "-->"))
		return 3;
	bool is_short = slice_starts_with(slice, "->") || slice_starts_with(slice, "=>") ||
	                slice_starts_with(slice, "~>");
	return is_short ? 2 : 0;
}

static bool try_arrow(const struct reader *reader, struct slice line)
{
	struct slice rule = without_label(line);
	/* A symbol has to come first, and after each context mark: `-->+` rewrites `-`. */
	bool needs_symbol = true;
	for (size_t i = 0; i < rule.length; i++) {
		bool may_start = rule.bytes[i + 1] == '>' || rule.bytes[i + 1] == '-';
		size_t length = may_start ? arrow_length(slice_from(rule, i)) : 0;
		if (length && !needs_symbol) {
			add(reader, STATEMENT_PRODUCTION, line, before(rule, i), after(rule, i + length))
				->interprets = rule.bytes[i] == '~';
			return true;
		}
		if (rule.bytes[i] != ' ')
			needs_symbol = !needs_symbol && (rule.bytes[i] == '<' || rule.bytes[i] == '>');
	}
	return false;
}

/* The length up to and including the ) that matches the ( at the start, or 0. */
static size_t parenthesised_length(struct slice slice)
{
	size_t depth = 0;
	for (size_t i = 0; i < slice.length && slice.bytes[0] == '('; i++) {
		depth += slice.bytes[i] == '(';
		if (slice.bytes[i] == ')' && --depth == 0)
			return i + 1;
	}
	return 0;
}

static bool try_equals_production(const struct reader *reader, struct slice line)
{
	struct slice rule = without_label(line);
	struct slice rest = after(rule, first_character_length(rule));
	rest = after(rest, parenthesised_length(rest));
	if (!starts_with_equals(rest))
		return false;
	struct slice key = before(rule, (size_t)(rest.bytes - rule.bytes));
	add(reader, STATEMENT_PRODUCTION, line, key, after(rest, 1))->by_equals = true;
	return true;
}

/* Takes `(A -> B)`, or all up to the next comma that is outside parentheses. */
static struct slice take_list_item(struct slice *rest)
{
	size_t length = parenthesised_length(*rest);
	struct slice item;
	if (length) {
		item = before(slice_from(*rest, 1), length - 2);
	} else {
		for (int depth = 0; length < rest->length && (depth || rest->bytes[length] != ',');
		     length++)
			depth += (rest->bytes[length] == '(') - (rest->bytes[length] == ')');
		item = before(*rest, length);
	}
	*rest = after(*rest, length);
	if (slice_starts_with(*rest, ","))
		*rest = after(*rest, 1);
	return item;
}

/* `(A -> B)` on a line of its own, but not a Fractint rule for the symbol `(`. */
static bool is_bare_list(struct slice line)
{
	return memchr(line.bytes, '>', parenthesised_length(line)) && !slice_starts_with(line, "( ->");
}

static bool read_list(const struct reader *reader, struct slice rest)
{
	while (rest.length) {
		struct slice item = take_list_item(&rest);
		if (!try_arrow(reader, item) && !try_equals_production(reader, item)) {
			error_at(reader->error, source_span(reader->source, item), "this rule has no arrow");
			return error_hint(
				reader->error,
				"write `rules: (A -> AB), (B -> A)`, or `rule: B3/S23` for an automaton");
		}
	}
	return true;
}

struct slice statement_setting_key(struct slice line)
{
	struct slice key = source_name(line);
	struct slice rest = after(line, key.length);
	if (slice_starts_with(rest, ":"))
		return key;
	if (!starts_with_equals(rest))
		return (struct slice){line.bytes, 0};
	/* One letter and `=` is a production, but for the three that the literature uses. */
	struct slice value = after(rest, 1);
	struct slice beyond = after(value, digit_count(value));
	bool is_count =
		slice_equals(key, "n") && digit_count(value) && (!beyond.length || beyond.bytes[0] == ',');
	bool is_setting = key.length > first_character_length(key) || is_count ||
	                  slice_equals(key, "δ") || slice_equals(key, "ω");
	return is_setting ? key : (struct slice){line.bytes, 0};
}

static bool read_setting(const struct reader *reader, struct slice line, struct slice key)
{
	struct slice value = after(after(line, key.length), 1);
	if (slice_equals_nocase(key, "variables") || slice_equals_nocase(key, "constants") ||
	    slice_equals_nocase(key, "alphabet"))
		return true;
	/* The book heads its figures with `n=5, δ=25.7°`. */
	struct slice rest = value;
	struct slice count;
	if (slice_equals(key, "n") && slice_split(&rest, ',', &count) &&
	    statement_setting_key(slice_trim(rest)).length) {
		count = slice_trim(count);
		struct slice whole = before(line, (size_t)(count.bytes + count.length - line.bytes));
		add(reader, STATEMENT_SETTING, whole, key, count);
		rest = slice_trim(rest);
		key = statement_setting_key(rest);
		add(reader, STATEMENT_SETTING, rest, key, after(after(rest, key.length), 1));
		return true;
	}
	add(reader, STATEMENT_SETTING, line, key, value);
	return true;
}

/* Under its `n=5, δ=25.7°` the book prints the axiom alone. */
static bool try_bare_axiom(const struct reader *reader, struct slice line)
{
	const struct statement_list *list = reader->list;
	if (list->count < 2)
		return false;
	const struct statement *count = &list->items[list->count - 2];
	if (count->kind != STATEMENT_SETTING ||
	    !slice_equals(source_slice(reader->source, count->key), "n") ||
	    count[1].kind != STATEMENT_SETTING)
		return false;
	add(reader, STATEMENT_SETTING, line, before(line, 0), line);
	return true;
}

static bool refuse_line(const struct reader *reader, struct slice line)
{
	struct error *error = reader->error;
	struct slice word = source_name(line);
	struct slice rest = after(line, word.length);
	error_at(error, source_span(reader->source, line), "this line is not a setting or a rule");
	if (memchr(line.bytes, '\033', line.length))
		return error_hint(error, "it holds a terminal's colour codes: copy the text without them");
	if (slice_equals(word, "let"))
		return error_hint(error, "a constant is written `let name = 0.5`");
	if (slice_starts_with(line, "//") || slice_starts_with(line, "/*") || line.bytes[0] == ';')
		return error_hint(error, "a comment starts with #");
	if (word.length > 1 && word.bytes[0] == 'd' && slice_starts_with(rest, "/dt"))
		return error_hint(error, "a rate of change is written `%.*s' = ...`",
		                  SLICE_ARGS(slice_from(word, 1)));
	if (slice_equals_nocase(word, "derivation"))
		return error_hint(error, "the derivation length is called `generations:`");
	if (word.length > 2 && rest.length && line.bytes[word.length] == ' ')
		return error_hint(error, "a setting needs a colon: `%.*s: %.*s`", SLICE_ARGS(word),
		                  SLICE_ARGS(rest));
	return error_hint(error, "write `key: value` or `A -> word`, and indent the lines of a block");
}

bool statement_read(const struct source *source, struct slice line, struct statement_list *list,
                    struct error *error)
{
	const struct reader reader = {source, list, error};
	if (statement_is_directive(line)) {
		read_directive(&reader, line);
		return true;
	}
	if (try_constant(&reader, line) || try_equation(&reader, line))
		return true;
	if (slice_starts_with(line, "Production ") || slice_starts_with(line, "production ")) {
		struct slice heading = after(line, strlen("production"));
		line = slice_equals_nocase(statement_setting_key(heading), "rules") ? heading : line;
	}
	struct slice key = statement_setting_key(line);
	if (slice_equals_nocase(key, "rules") || slice_equals_nocase(key, "productions"))
		return read_list(&reader, after(after(line, key.length), 1));
	if (is_bare_list(line))
		return read_list(&reader, line);
	if (try_arrow(&reader, line))
		return true;
	bool has_label = without_label(line).bytes != line.bytes && !slice_equals_nocase(key, "rule");
	if (key.length && !has_label)
		return read_setting(&reader, line, key);
	return try_equals_production(&reader, line) || try_bare_axiom(&reader, line) ||
	       refuse_line(&reader, line);
}
