/* The one place that names the engines. */
#include "frond/document.h"

#include "automaton/engine.h"
#include "lsystem/engine.h"
#include "reaction/engine.h"
#include "voronoi/engine.h"

static const struct engine *const engines[] = {
	&lsystem_engine,
	&automaton_engine,
	&reaction_engine,
	&voronoi_engine,
};

const struct engine *engine_at(size_t index)
{
	return index < COUNT_OF(engines) ? engines[index] : NULL;
}
