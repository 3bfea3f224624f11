#include "automaton/circuit.h"

#include <assert.h>
#include <string.h>

enum { EITHER = 2, TOTALISTIC_INPUTS = 5, BLOCK_INPUTS = 9 };

/* A function's value for each combination of its inputs: 0, 1, or EITHER if that cannot occur. */
struct truth {
	int input_count;
	uint8_t values[RULE_BLOCKS];
};

static uint8_t add_gate(struct circuit *circuit, struct gate gate)
{
	if (gate.if_clear == gate.if_set)
		return gate.if_set;
	if (gate.if_clear == WIRE_ZERO && gate.if_set == WIRE_ONE)
		return gate.selector;
	for (int i = 0; i < circuit->gate_count; i++) {
		gate.output = circuit->gates[i].output;
		if (memcmp(&gate, &circuit->gates[i], sizeof gate) == 0)
			return gate.output;
	}
	assert(circuit->gate_count < GATES_MAX);
	gate.output = (uint8_t)(WIRE_GATES + circuit->gate_count);
	circuit->gates[circuit->gate_count++] = gate;
	return gate.output;
}

/* Whether one table can stand for both halves. If so, the lower half becomes it. */
static bool merge_halves(uint8_t *values, int half)
{
	for (int i = 0; i < half; i++)
		if ((values[i] ^ values[half + i]) == 1)
			return false;
	for (int i = 0; i < half; i++)
		if (values[i] == EITHER)
			values[i] = values[half + i];
	return true;
}

/* The wire that carries `values`, whose index has input order[i] as its bit i. */
static uint8_t build(struct circuit *circuit, uint8_t *values, const uint8_t *order, int count)
{
	if (count == 0)
		return values[0] == 1 ? WIRE_ONE : WIRE_ZERO;
	int half = 1 << (count - 1);
	if (merge_halves(values, half))
		return build(circuit, values, order, count - 1);
	struct gate gate = {.selector = (uint8_t)(WIRE_INPUT + order[count - 1])};
	gate.if_clear = build(circuit, values, order, count - 1);
	gate.if_set = build(circuit, values + half, order, count - 1);
	return add_gate(circuit, gate);
}

static void build_in_order(struct circuit *circuit, const struct truth *truth, const uint8_t *order)
{
	uint16_t places[RULE_BLOCKS] = {0};
	uint8_t values[RULE_BLOCKS] = {truth->values[0]};
	for (int i = 1; i < 1 << truth->input_count; i++) {
		places[i] = (uint16_t)(places[i & (i - 1)] | 1 << order[__builtin_ctz(i)]);
		values[i] = truth->values[places[i]];
	}
	circuit->gate_count = 0;
	circuit->output = build(circuit, values, order, truth->input_count);
}

static void swap(uint8_t *order, int i, int j)
{
	uint8_t kept = order[i];
	order[i] = order[j];
	order[j] = kept;
}

/* Swaps pairs of inputs for as long as that saves gates. */
static void build_smallest(struct circuit *circuit, const struct truth *truth)
{
	uint8_t order[BLOCK_INPUTS] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
	struct circuit trial = *circuit;
	build_in_order(circuit, truth, order);
	for (int before = GATES_MAX + 1; circuit->gate_count < before;) {
		before = circuit->gate_count;
		for (int i = 1; i < truth->input_count; i++)
			for (int j = 0; j < i; j++) {
				swap(order, i, j);
				build_in_order(&trial, truth, order);
				if (trial.gate_count < circuit->gate_count)
					*circuit = trial;
				else
					swap(order, i, j);
			}
	}
}

/* Lets a gate write over a wire that is no longer read, so that the wires stay in the cache. */
static void reuse_wires(struct circuit *circuit)
{
	int last_reader[WIRES_MAX] = {0};
	int busy_until[WIRES_MAX] = {0};
	uint8_t renamed[WIRES_MAX];
	for (int wire = 0; wire < WIRES_MAX; wire++)
		renamed[wire] = (uint8_t)wire;
	for (int i = 0; i < circuit->gate_count; i++)
		last_reader[circuit->gates[i].if_clear] = last_reader[circuit->gates[i].if_set] = i;
	last_reader[circuit->output] = GATES_MAX;
	circuit->wire_count = WIRE_GATES;
	for (int i = 0; i < circuit->gate_count; i++) {
		struct gate *gate = &circuit->gates[i];
		int wire = WIRE_GATES;
		while (busy_until[wire] > i)
			wire++;
		busy_until[wire] = last_reader[gate->output];
		renamed[gate->output] = (uint8_t)wire;
		*gate = (struct gate){(uint8_t)wire, gate->selector, renamed[gate->if_clear],
		                      renamed[gate->if_set]};
		if (wire == circuit->wire_count)
			circuit->wire_count++;
	}
	circuit->output = renamed[circuit->output];
}

/* False if the rule depends on more than the count and the centre. */
static bool tabulate_by_count(struct truth *truth, const uint8_t *lives)
{
	truth->input_count = TOTALISTIC_INPUTS;
	memset(truth->values, EITHER, sizeof truth->values);
	for (int block = 0; block < RULE_BLOCKS; block++) {
		uint8_t *value = &truth->values[__builtin_popcount(block) | (block & BLOCK_CENTER)];
		if (*value != EITHER && *value != lives[block])
			return false;
		*value = lives[block];
	}
	return true;
}

static bool is_life(const uint8_t *lives)
{
	for (int block = 0; block < RULE_BLOCKS; block++) {
		int count = __builtin_popcount(block);
		if (lives[block] != (count == 3 || (count == 4 && (block & BLOCK_CENTER))))
			return false;
	}
	return true;
}

void circuit_compile(struct circuit *circuit, const uint8_t lives[RULE_BLOCKS])
{
	struct truth truth;
	*circuit = (struct circuit){.is_totalistic = tabulate_by_count(&truth, lives),
	                            .is_life = is_life(lives)};
	if (!circuit->is_totalistic) {
		truth.input_count = BLOCK_INPUTS;
		memcpy(truth.values, lives, RULE_BLOCKS);
	}
	build_smallest(circuit, &truth);
	reuse_wires(circuit);
}
