#include "voronoi/labels.h"

#include <math.h>
#include <string.h>

/* Thousands of times the rounding of a double. */
#define MARGIN 0x1p-40

enum {
	BAND_POINTS = 1 << 20,
	/* Brute force takes over when points times rivals falls to this. */
	BRUTE_FORCE_WORK = 2048,
	SMALLEST_POINTS = 128,
	POLL_WORK = 1 << 20,
};

struct search {
	struct labeller *labeller;
	struct labelling labelling;
	const struct nearest_kernel *kernel;
	size_t image_count; /* the first candidates, which serve every patch */
	struct job *job;
	enum outcome outcome;
	size_t work_since_poll;
};

/* The rectangle around a patch's points. */
struct reach {
	double x, y, half_width, half_height;
};

void labeller_clear(struct labeller *labeller)
{
	budget_free(labeller->budget, labeller->candidates);
	budget_free(labeller->budget, labeller->band);
}

struct lattice lattice_of_grid(const struct diagram *diagram)
{
	return (struct lattice){0, 0, 1, 1, diagram->width, diagram->height};
}

static bool refuse(struct search *search)
{
	search->outcome = OUTCOME_FAILED;
	return budget_refuse(search->labeller->budget, &search->job->error, "this diagram");
}

static bool reserve_candidates(struct search *search, size_t count)
{
	struct labeller *labeller = search->labeller;
	if (count <= labeller->candidate_capacity)
		return true;
	count += count / 2;
	struct candidate *grown =
		budget_resize(labeller->budget, labeller->candidates, count, sizeof *grown);
	if (!grown)
		return refuse(search);
	labeller->candidates = grown;
	labeller->candidate_capacity = count;
	return true;
}

/* ---- Ruling sites out ---- */

static inline double squared_length(enum metric metric, double dx, double dy)
{
	if (metric == METRIC_EUCLIDEAN)
		return dx * dx + dy * dy;
	dx = fabs(dx);
	dy = fabs(dy);
	double longer = dx > dy ? dx : dy;
	double length = metric == METRIC_MANHATTAN ? dx + dy : longer;
	return length * length;
}

/* A candidate's place as seen from the middle of the reach. */
static inline struct site seen_from(struct reach reach, const struct candidate *candidate,
                                    bool wraps)
{
	struct site site = {candidate->x - reach.x, candidate->y - reach.y, candidate->weight};
	if (wraps) {
		site.x += candidate->shift_x;
		site.y += candidate->shift_y;
	}
	return site;
}

static inline const struct candidate *find_champion(enum metric metric, bool wraps,
                                                    struct reach reach,
                                                    const struct candidate *candidates,
                                                    size_t count)
{
	size_t champion = 0;
	double least = INFINITY;
	for (size_t i = 0; i < count; i++) {
		struct site site = seen_from(reach, &candidates[i], wraps);
		double distance = squared_length(metric, site.x, site.y) - site.weight;
		champion = distance < least ? i : champion;
		least = distance < least ? distance : least;
	}
	return &candidates[champion];
}

/* How much further than the champion a site is at the very least, anywhere in the reach. */
static inline double least_excess(enum metric metric, struct reach reach, struct site site,
                                  struct site champion)
{
	double weights = champion.weight - site.weight;
	if (metric == METRIC_EUCLIDEAN) {
		/* The difference of two squared distances is linear, so it is least at a corner. */
		double slope = fabs(site.x - champion.x) * (2 * reach.half_width) +
		               fabs(site.y - champion.y) * (2 * reach.half_height);
		return squared_length(metric, site.x, site.y) * (1 - MARGIN) -
		       squared_length(metric, champion.x, champion.y) - slope + weights;
	}
	double dx = fabs(site.x) - reach.half_width;
	double dy = fabs(site.y) - reach.half_height;
	return squared_length(metric, (dx + fabs(dx)) / 2, (dy + fabs(dy)) / 2) * (1 - MARGIN) -
	       squared_length(metric, fabs(champion.x) + reach.half_width,
	                      fabs(champion.y) + reach.half_height) +
	       weights;
}

static inline bool is_later_twin(const struct candidate *a, const struct candidate *b)
{
	return a->x == b->x && a->y == b->y && a->weight == b->weight && a->site > b->site &&
	       a->shift_x == b->shift_x && a->shift_y == b->shift_y;
}

static inline __attribute__((always_inline)) size_t
cull_by(enum metric metric, bool wraps, struct reach reach, double scale,
        const struct candidate *from, size_t count, struct candidate *restrict to)
{
	struct candidate best = *find_champion(metric, wraps, reach, from, count);
	struct site champion = seen_from(reach, &best, wraps);
	double margin =
		MARGIN * (scale + squared_length(metric, champion.x, champion.y) + fabs(champion.weight));
	size_t kept = 0;
	for (size_t i = 0; i < count; i++) {
		to[kept] = from[i];
		kept += least_excess(metric, reach, seen_from(reach, &from[i], wraps), champion) <= margin;
	}
	/* No margin tells twins apart, and a heap of them would never thin out. */
	if (kept < count || count <= NEAREST_WIDTH)
		return kept;
	kept = 0;
	for (size_t i = 0; i < count; i++)
		if (!is_later_twin(&from[i], &best))
			to[kept++] = from[i];
	return kept;
}

static size_t cull(const struct search *search, struct patch patch, const struct candidate *from,
                   size_t count, struct candidate *to)
{
	const struct diagram *diagram = search->labelling.diagram;
	const struct lattice *lattice = &search->labelling.lattice;
	struct reach reach = {
		.half_width = (patch.width - 1) * lattice->step_x / 2,
		.half_height = (patch.height - 1) * lattice->step_y / 2,
	};
	reach.x = lattice->x + patch.left * lattice->step_x + reach.half_width;
	reach.y = lattice->y + patch.top * lattice->step_y + reach.half_height;
	double scale = squared_length(METRIC_MANHATTAN, diagram->width, diagram->height);
	if (diagram->metric == METRIC_MANHATTAN)
		return cull_by(METRIC_MANHATTAN, true, reach, scale, from, count, to);
	if (diagram->metric == METRIC_CHEBYSHEV)
		return cull_by(METRIC_CHEBYSHEV, true, reach, scale, from, count, to);
	if (diagram->wraps)
		return cull_by(METRIC_EUCLIDEAN, true, reach, scale, from, count, to);
	return cull_by(METRIC_EUCLIDEAN, false, reach, scale, from, count, to);
}

/* ---- Halving ---- */

static uint32_t half_of(uint32_t length, uint32_t unit)
{
	return (length + unit - 1) / unit / 2 * unit;
}

/* Cuts across the longer side, where the kernel's blocks end. */
static void halve(const struct lattice *lattice, struct patch patch, struct patch halves[2])
{
	halves[0] = halves[1] = patch;
	bool is_wide = patch.width * lattice->step_x > patch.height * lattice->step_y;
	if (patch.width > NEAREST_WIDTH && (is_wide || patch.height <= NEAREST_HEIGHT)) {
		halves[0].width = half_of(patch.width, NEAREST_WIDTH);
		halves[1].left += halves[0].width;
		halves[1].width -= halves[0].width;
	} else {
		halves[0].height = half_of(patch.height, NEAREST_HEIGHT);
		halves[1].top += halves[0].height;
		halves[1].height -= halves[0].height;
	}
}

static bool may_go_on(struct search *search, size_t work)
{
	search->work_since_poll += work;
	if (search->work_since_poll < POLL_WORK)
		return true;
	search->work_since_poll = 0;
	if (job_poll(search->job) == OUTCOME_CANCELLED)
		search->outcome = OUTCOME_CANCELLED;
	return search->outcome == OUTCOME_DONE;
}

/* The candidates lie on a stack, and those that survive go on top. */
static bool label_patch(struct search *search, struct patch patch, size_t first, size_t count)
{
	size_t top = first + count;
	if (!reserve_candidates(search, top + count) || !may_go_on(search, count))
		return false;
	struct candidate *rivals = search->labeller->candidates + top;
	count = cull(search, patch, rivals - count, count, rivals);
	size_t points = (size_t)patch.width * patch.height;
	if (count == 1) {
		search->kernel->fill(&search->labelling, patch, rivals[0].site);
		return true;
	}
	if (points <= SMALLEST_POINTS || points * count <= BRUTE_FORCE_WORK) {
		search->kernel->decide(&search->labelling, patch, rivals, count);
		return true;
	}
	struct patch halves[2];
	halve(&search->labelling.lattice, patch, halves);
	return label_patch(search, halves[0], top, count) && label_patch(search, halves[1], top, count);
}

/* ---- Whole diagrams ---- */

/* The shifts of a site's images along one axis that can be the nearest to some point. */
static int image_shifts(double place, int length, int16_t shifts[3])
{
	int count = 0;
	shifts[count++] = 0;
	if (place >= length / 2.0 - 1)
		shifts[count++] = (int16_t)-length;
	if (place <= length / 2.0)
		shifts[count++] = (int16_t)length;
	return count;
}

static void add_images(struct search *search, struct candidate site)
{
	const struct diagram *diagram = search->labelling.diagram;
	site.x = diagram_wrap(site.x, diagram->width);
	site.y = diagram_wrap(site.y, diagram->height);
	int16_t across[3];
	int16_t down[3];
	int columns = image_shifts(site.x, (int)diagram->width, across);
	int rows = image_shifts(site.y, (int)diagram->height, down);
	for (int j = 0; j < rows; j++) {
		for (int i = 0; i < columns; i++) {
			site.shift_x = across[i];
			site.shift_y = down[j];
			search->labeller->candidates[search->image_count++] = site;
		}
	}
}

static bool begin(struct search *search, struct labeller *labeller, const struct diagram *diagram,
                  const struct lattice *lattice, struct job *job)
{
	*search = (struct search){
		.labeller = labeller,
		.labelling = {.diagram = diagram, .lattice = *lattice},
		.kernel = nearest_kernel(labeller->cpu),
		.job = job,
	};
	for (uint32_t i = 0; i < diagram->count; i++) {
		struct site site = diagram->sites[i];
		struct candidate candidate = {site.x, site.y, site.weight, .site = i};
		search->labelling.has_weights |= site.weight != 0;
		if (!reserve_candidates(search, search->image_count + 9))
			return false;
		if (diagram->wraps)
			add_images(search, candidate);
		else
			labeller->candidates[search->image_count++] = candidate;
	}
	return true;
}

static bool label_rows(struct search *search, uint32_t first, uint32_t count, uint32_t *labels)
{
	search->labelling.labels = labels;
	search->labelling.first_row = first;
	struct patch patch = {0, first, search->labelling.lattice.width, count};
	return label_patch(search, patch, 0, search->image_count);
}

enum outcome labels_fill(struct labeller *labeller, const struct diagram *diagram,
                         const struct lattice *lattice, uint32_t *labels, struct job *job)
{
	struct search search;
	if (begin(&search, labeller, diagram, lattice, job))
		label_rows(&search, 0, lattice->height, labels);
	return search.outcome;
}

static bool reserve_band(struct search *search, size_t count)
{
	struct labeller *labeller = search->labeller;
	if (count <= labeller->band_capacity)
		return true;
	budget_free(labeller->budget, labeller->band);
	labeller->band = budget_new(labeller->budget, count, sizeof *labeller->band);
	labeller->band_capacity = labeller->band ? count : 0;
	return labeller->band || refuse(search);
}

enum outcome labels_scan(struct labeller *labeller, const struct diagram *diagram,
                         const struct lattice *lattice,
                         void (*visit)(void *context, const struct label_row *row), void *context,
                         struct job *job)
{
	size_t width = lattice->width;
	uint32_t band_rows = (BAND_POINTS / width / NEAREST_HEIGHT + 1) * NEAREST_HEIGHT;
	band_rows = band_rows < lattice->height ? band_rows : lattice->height;
	struct search search;
	if (!begin(&search, labeller, diagram, lattice, job) ||
	    !reserve_band(&search, (band_rows + 1) * width))
		return search.outcome;

	/* The band's first row keeps the last row of the band before. */
	uint32_t *labels = labeller->band + width;
	for (uint32_t first = 0; first < lattice->height; first += band_rows) {
		uint32_t rows = lattice->height - first < band_rows ? lattice->height - first : band_rows;
		if (!may_go_on(&search, POLL_WORK) || !label_rows(&search, first, rows, labels))
			break;
		for (uint32_t y = 0; y < rows; y++) {
			const uint32_t *row = labels + y * width;
			visit(context, &(struct label_row){first + y, lattice->width, row,
			                                   first + y > 0 ? row - width : row});
		}
		memcpy(labeller->band, labels + (rows - 1) * width, width * sizeof *labels);
	}
	return search.outcome;
}
