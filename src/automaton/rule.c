#include "automaton/rule.h"

#include <string.h>

bool rule_fills_void(const struct rule *rule)
{
	static const uint8_t void_inputs[9];
	if (rule->family == RULE_TREE)
		return tree_rule_next(&rule->tree, void_inputs) != 0;
	return rule->family == RULE_RANGE && rule->range.born[0];
}

int rule_reach(const struct rule *rule)
{
	return rule->family == RULE_RANGE ? rule->range.range : 1;
}

static bool ranges_equal(const struct range_rule *a, const struct range_rule *b)
{
	return a->range == b->range && a->size == b->size && a->run_count == b->run_count &&
	       memcmp(a->runs, b->runs, a->run_count * sizeof *a->runs) == 0 &&
	       memcmp(a->born, b->born, a->size + 1) == 0 &&
	       memcmp(a->survives, b->survives, a->size + 1) == 0;
}

static bool trees_equal(const struct tree_rule *a, const struct tree_rule *b)
{
	return a->input_count == b->input_count && a->root == b->root &&
	       a->entry_count == b->entry_count &&
	       memcmp(a->entries, b->entries, a->entry_count * sizeof *a->entries) == 0;
}

bool rule_equal(const struct rule *a, const struct rule *b)
{
	if (a->family != b->family || a->states != b->states)
		return false;
	if (a->family == RULE_RANGE)
		return ranges_equal(&a->range, &b->range);
	if (a->family == RULE_TREE)
		return trees_equal(&a->tree, &b->tree);
	return memcmp(a->block.lives, b->block.lives, sizeof a->block.lives) == 0;
}
