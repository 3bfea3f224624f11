/* Rule matching: which successor replaces a module, with what parameters and what lineage. Every
 * way of deriving a word (graph, stream, built) asks here. */
#ifndef FROND_LSYSTEM_RULES_H
#define FROND_LSYSTEM_RULES_H

#include "lsystem/grammar.h"
#include "lsystem/neighbours.h"

/* A run of modules. Their parameters lie end to end. */
struct modules {
	const symbol_id *symbols;
	const double *parameters;
	size_t count;
};

/* Where a module comes from. */
struct lineage {
	int32_t maker;  /* the production that made it, or MAKER_AXIOM */
	uint16_t birth; /* a step that only lengthens its parent is as old as the parent */
	uint8_t splits; /* how many of its ancestors, up to two, were one piece of several */
	uint8_t piece;  /* which it was at the first split */
	int8_t shade;   /* and at the second, from -100 to 100 */
};

enum { MAKER_AXIOM = -1, MAKER_NONE = -2 };

struct successor {
	const symbol_id *symbols;
	const struct expr *const *parameters;
	const struct heir *heirs;
	uint32_t count, parameter_count;
	uint32_t piece_count; /* of its modules, those that go on growing */
	int32_t maker;        /* MAKER_NONE if it carries its predecessor over */
	bool interprets;
};

/* What expressions see besides a module. */
struct moment {
	uint64_t seed;
	double time_s;
	uint32_t shown;
};

struct rules {
	const struct grammar *grammar;
	struct moment moment;
	const uint8_t *arities; /* by symbol */
	/* One for each production, then the axiom, then one to carry each symbol over. */
	const struct successor *successors;
	const bool *waits; /* by symbol: a rule that fails now may apply in a later generation */
	uint32_t successor_count;
	uint32_t longest, most_parameters; /* of any successor */
	struct modules axiom;
	struct arena arena;
};

void rules_init(struct rules *rules, const struct grammar *grammar, struct moment moment);
void rules_free(struct rules *rules);

/* The value of a setting's expression. */
double rules_value(const struct rules *rules, const struct expr *expr);

static inline const struct successor *rules_axiom(const struct rules *rules)
{
	return &rules->successors[rules->grammar->production_count];
}

static inline bool rules_rewrites(const struct rules *rules, symbol_id symbol)
{
	return rules->grammar->symbols[symbol].rewrites.count > 0;
}

/* Drops the first module of a run. */
static inline void modules_pass(struct modules *run, const struct rules *rules)
{
	run->parameters += rules->arities[*run->symbols++];
	run->count--;
}

static inline void modules_skip(struct modules *run, const struct rules *rules, size_t count)
{
	for (size_t i = 0; rules->most_parameters > 0 && i < count; i++)
		run->parameters += rules->arities[run->symbols[i]];
	run->symbols += count;
	run->count -= count;
}

static inline bool symbol_draws(const struct symbol *symbol)
{
	return symbol->action == ACTION_DRAW || symbol->action == ACTION_DRAW_SECOND;
}

/* A module about to be replaced. */
struct site {
	symbol_id symbol;
	const double *parameters;
	uint32_t generation; /* the one being made */
	uint64_t key;        /* all of its luck */
	/* Its word and its place there; NULL where there are no contexts. */
	const struct neighbours *neighbours;
	size_t position;
};

/* Each of these writes the parameters of the successor that it returns: up to `most_parameters`. */

/* NULL if the module stays as it is for good. */
const struct successor *rules_rewrite(const struct rules *rules, const struct site *site,
                                      double *parameters);
/* The module as its own successor. */
const struct successor *rules_carry(const struct rules *rules, const struct site *site,
                                    double *parameters);
/* NULL if the turtle reads the module itself. */
const struct successor *rules_interpret(const struct rules *rules, const struct site *site,
                                        double *parameters);

/* The lineage of a successor's `index`th module, made in `generation`. */
struct lineage lineage_inherit(struct lineage parent, const struct successor *successor,
                               size_t index, uint32_t generation);

#endif
