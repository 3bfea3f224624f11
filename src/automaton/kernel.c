#include "automaton/kernel.h"

#include <stdlib.h>
#include <string.h>

#include "automaton/lookup.h"

static bool prepare_circuits(struct kernel *kernel)
{
	const struct block_rule *rule = &kernel->rule->block;
	kernel->alternates = rule->alternates;
	circuit_compile(&kernel->circuits[0], rule->lives[0]);
	if (rule->alternates)
		circuit_compile(&kernel->circuits[1], rule->lives[1]);
	size_t wires = (size_t)greatest(kernel->circuits[0].wire_count, kernel->circuits[1].wire_count);
	kernel->wires = budget_new(kernel->budget, wires * BLOCK_SIDE, sizeof *kernel->wires);
	if (kernel->wires)
		memset(kernel->wires + WIRE_ONE * BLOCK_SIDE, 0xff, BLOCK_SIDE * sizeof *kernel->wires);
	return kernel->wires;
}

static bool prepare(struct kernel *kernel)
{
	if (kernel->rule->family == RULE_BLOCK)
		return prepare_circuits(kernel);
	if (kernel->rule->family == RULE_TREE || kernel->most_generations == 0)
		return true;
	kernel->counter = counter_new(&kernel->rule->range, 1, kernel->ops, kernel->budget);
	return kernel->counter;
}

struct kernel *kernel_new(const struct rule *rule, enum cpu_level level, struct budget *budget)
{
	struct kernel *kernel = memory_new(1, sizeof *kernel);
	kernel->rule = rule;
	kernel->ops = vector_ops_for(level);
	kernel->budget = budget;
	kernel->planes = planes_for_states(rule->states);
	kernel->reach = rule_reach(rule);
	kernel->most_generations = BLOCK_HALO / kernel->reach;
	if (prepare(kernel))
		return kernel;
	kernel_free(kernel);
	return NULL;
}

void kernel_free(struct kernel *kernel)
{
	if (!kernel)
		return;
	budget_free(kernel->budget, kernel->wires);
	counter_free(kernel->counter);
	free(kernel);
}

static bool is_life(const struct kernel *kernel)
{
	return kernel->circuits[0].is_life && kernel->planes == 1 && !kernel->alternates;
}

uint64_t kernel_generation_ns(const struct kernel *kernel)
{
	if (is_life(kernel))
		return 8 * kernel->ops->cost;
	if (kernel->rule->family == RULE_TREE)
		return LOOKUP_CELL_NS * BLOCK_CORE * BLOCK_CORE / 2;
	uint64_t decay_ns = 15 * (kernel->planes - 1) * kernel->ops->cost;
	if (kernel->counter)
		return decay_ns + BLOCK_SIDE * counter_row_ns(kernel->counter);
	return decay_ns + (20 + 3 * kernel->circuits[0].gate_count) * kernel->ops->cost;
}

/* One generation of a plane, as if the rule had two states. */
static void judge(struct kernel *kernel, uint64_t *lives, const uint64_t *alive, bool is_odd)
{
	if (!kernel->counter) {
		kernel->ops->circuit(lives, alive, &kernel->circuits[is_odd && kernel->alternates],
		                     kernel->wires);
		return;
	}
	int reach = kernel->reach;
	for (int row = 0; row < BLOCK_SIDE; row++) {
		counter_feed(kernel->counter, alive + row);
		if (row >= 2 * reach)
			counter_judge(kernel->counter, lives + row - reach);
	}
	memset(lives, 0, reach * sizeof *lives);
	memset(lives + BLOCK_SIDE - reach, 0, reach * sizeof *lives);
}

static void run_one(struct kernel *kernel, uint64_t *out, const uint64_t *in, bool is_odd)
{
	if (kernel->planes == 1) {
		judge(kernel, out, in, is_odd);
		return;
	}
	alignas(64) uint64_t lives[BLOCK_SIDE];
	struct strip strip = {BLOCK_SIDE, BLOCK_SIDE, kernel->planes, kernel->rule->states};
	kernel->ops->find_alive(lives, in, &strip);
	judge(kernel, lives, lives, is_odd);
	kernel->ops->decay(out, in, lives, &strip);
}

void kernel_run(struct kernel *kernel, uint64_t *out, const uint64_t *in, int generations,
                bool is_odd)
{
	if (kernel->rule->family == RULE_TREE) {
		memmove(out, in, kernel->planes * BLOCK_SIDE * sizeof *out);
		kernel->work_ns += lookup_run_block(kernel->rule, out, generations);
		return;
	}
	kernel->work_ns += generations * kernel_generation_ns(kernel);
	if (is_life(kernel)) {
		kernel->ops->life(out, in, generations);
		return;
	}
	for (int i = 0; i < generations; i++, in = out)
		run_one(kernel, out, in, is_odd ^ (i & 1));
}
