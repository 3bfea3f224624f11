/* A sheet's live cells, packed for keeping. Equal cells of one grid are packed alike. */
#ifndef FROND_AUTOMATON_PACKING_H
#define FROND_AUTOMATON_PACKING_H

#include "automaton/sheet.h"

struct packing;

/* NULL when memory is refused. Release it with budget_free. */
struct packing *packing_new(const struct sheet *);
size_t packing_bytes(const struct packing *);
bool packing_equal(const struct packing *, const struct packing *);
/* False if the visitor stopped. */
bool packing_visit(const struct packing *, patch_visitor *, void *context);

#endif
