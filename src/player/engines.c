/* The one place that names the engines. */
#include "frond/document.h"

static const struct engine *const engines[] = {
	NULL,
};

const struct engine *engine_at(size_t index)
{
	return index < COUNT_OF(engines) ? engines[index] : NULL;
}
