#include "reaction/mutate.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/random.h"

/* A fair draw among numbers that are met one at a time. */
struct lottery {
	struct random random;
	uint32_t entries;
	struct span winner;
	double value;
	const struct statement *statement;
};

/* Exponents are left alone, and so is 0, which no factor changes. */
static void enter_numbers(struct lottery *lottery, const struct source *source,
                          const struct statement *statement)
{
	char previous = '=';
	for (uint32_t at = statement->value.start; at < statement->value.end;) {
		struct slice rest = source_slice(source, (struct span){at, statement->value.end});
		size_t length = source_name(rest).length;
		if (isdigit((unsigned char)rest.bytes[0]) || rest.bytes[0] == '.') {
			char *end;
			double value = strtod(rest.bytes, &end);
			length = (size_t)(end - rest.bytes);
			if (value != 0 && previous != '^' &&
			    random_below(&lottery->random, ++lottery->entries) == 0) {
				lottery->winner = (struct span){at, at + (uint32_t)length};
				lottery->value = value;
				lottery->statement = statement;
			}
		}
		if (rest.bytes[0] != ' ')
			previous = rest.bytes[0];
		at += length > 0 ? length : 1;
	}
}

static bool is_mentioned(const struct source *source, struct span text, struct slice name)
{
	struct slice rest = source_slice(source, text);
	while (rest.length > 0) {
		struct slice word = source_name(rest);
		if (slice_same(word, name))
			return true;
		rest = slice_from(rest, word.length > 0 ? word.length : 1);
	}
	return false;
}

static bool is_rate_constant(const struct source *source, const struct statement *statement)
{
	for (size_t i = 0; statement->kind == STATEMENT_CONSTANT && i < source->statement_count; i++)
		if (source->statements[i].kind == STATEMENT_EQUATION &&
		    is_mentioned(source, source->statements[i].value, source_slice(source, statement->key)))
			return true;
	return false;
}

bool reaction_mutate(const void *model, const struct source *source, uint64_t seed,
                     struct text *document, struct text *what)
{
	(void)model;
	/* The numbers that the author named are the ones worth changing, if there are any. */
	struct lottery lottery = {.random = {.seed = seed}};
	for (size_t i = 0; i < source->statement_count; i++)
		if (is_rate_constant(source, &source->statements[i]))
			enter_numbers(&lottery, source, &source->statements[i]);
	bool has_constants = lottery.entries > 0;
	for (size_t i = 0; !has_constants && i < source->statement_count; i++)
		if (source->statements[i].kind == STATEMENT_EQUATION)
			enter_numbers(&lottery, source, &source->statements[i]);
	if (!lottery.statement)
		return false;

	/* Patterns live in narrow bands of their constants: 1 to 4 per cent is a visible change. */
	double change = 0.01 + 0.03 * random_unit(random_next(&lottery.random));
	double value = lottery.value * (random_below(&lottery.random, 2) ? 1 + change : 1 - change);
	text_append(document, (struct slice){source->text.bytes, lottery.winner.start});
	text_printf(document, "%.3g", value);
	text_append(document, slice_from(source->text, lottery.winner.end));
	text_printf(what, "%.*s%s: %g → %.3g", SLICE_ARGS(source_slice(source, lottery.statement->key)),
	            has_constants ? "" : "'", lottery.value, value);
	return true;
}
