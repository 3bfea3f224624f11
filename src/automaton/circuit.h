/* Compiles a two-state rule on the 3x3 block into a short list of multiplexers, so that any such
 * rule runs on whole vectors of cells. The list is the rule's binary decision diagram, under the
 * best order of inputs that a brief search finds. */
#ifndef FROND_AUTOMATON_CIRCUIT_H
#define FROND_AUTOMATON_CIRCUIT_H

#include "automaton/rule.h"

/* Wires are numbered: the two constants, the inputs, then the gates' outputs, which are reused. */
enum {
	WIRE_ZERO,
	WIRE_ONE,
	WIRE_INPUT,
	WIRE_GATES = WIRE_INPUT + 9,
	GATES_MAX = 144, /* no function of nine inputs has a larger diagram */
	WIRES_MAX = WIRE_GATES + GATES_MAX,
};

struct gate {
	uint8_t output, selector, if_clear, if_set;
};

struct circuit {
	/* If set, inputs 0 to 3 are the bits of the number of live cells in the block, and 4 is the
	 * centre. Otherwise input i is bit i of the block. */
	bool is_totalistic;
	bool is_life;
	int gate_count, wire_count;
	uint8_t output;
	struct gate gates[GATES_MAX];
};

void circuit_compile(struct circuit *circuit, const uint8_t lives[RULE_BLOCKS]);

#endif
