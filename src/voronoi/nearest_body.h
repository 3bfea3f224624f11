/* The kernel, which nearest.c includes once for each instruction set. It keeps the best distance
 * and site of ROWS rows of NEAREST_WIDTH points in registers, while the candidates go by. */

#define VECTOR NAMED(vector)
#define MASK NAMED(mask)
#define SITES NAMED(sites)
#define ACROSS (NEAREST_WIDTH / LANES)
#define INLINE static inline __attribute__((always_inline)) TARGET

typedef double VECTOR __attribute__((vector_size(LANES * 8)));
typedef int64_t MASK __attribute__((vector_size(LANES * 8)));
typedef uint32_t SITES __attribute__((vector_size(LANES * 4)));

#define EACH(index, count) _Pragma("GCC unroll 8") for (int index = 0; (index) < (count); (index)++)
#define CHOOSE(mask, yes, no) (((mask) & (MASK)(yes)) | (~(mask) & (MASK)(no)))

/* With constant members, this turns into one variant of the kernel. */
struct NAMED(measure) {
	enum metric metric;
	bool is_plain; /* no weights, and closed edges */
	bool has_weights;
};

struct NAMED(block) {
	VECTOR xs[ACROSS], ys[ROWS];
	VECTOR best[ROWS][ACROSS];
	MASK site[ROWS][ACROSS];
};

INLINE VECTOR NAMED(along)(struct NAMED(measure) measure, VECTOR places, double site, double shift)
{
	VECTOR offset = measure.is_plain ? places - site : places - site - shift;
	return measure.metric == METRIC_EUCLIDEAN ? offset * offset
	                                          : (VECTOR)((MASK)offset & INT64_MAX);
}

INLINE VECTOR NAMED(distance)(struct NAMED(measure) measure, VECTOR x, VECTOR y, double weight)
{
	VECTOR distance = measure.metric == METRIC_CHEBYSHEV ? (VECTOR)CHOOSE(x > y, x, y) : x + y;
	if (measure.is_plain || !measure.has_weights)
		return distance;
	return (measure.metric == METRIC_EUCLIDEAN ? distance : distance * distance) - weight;
}

INLINE void NAMED(challenge)(struct NAMED(measure) measure, struct NAMED(block) * block,
                             const struct candidate *candidate, bool is_first)
{
	MASK site = (MASK){0} + candidate->site;
	VECTOR xs[ACROSS];
	EACH(i, ACROSS) xs[i] = NAMED(along)(measure, block->xs[i], candidate->x, candidate->shift_x);
	EACH(j, ROWS)
	{
		VECTOR y = NAMED(along)(measure, block->ys[j], candidate->y, candidate->shift_y);
		EACH(i, ACROSS)
		{
			VECTOR distance = NAMED(distance)(measure, xs[i], y, candidate->weight);
			MASK wins = distance < block->best[j][i];
			block->best[j][i] =
				is_first ? distance : (VECTOR)CHOOSE(wins, distance, block->best[j][i]);
			block->site[j][i] = is_first ? site : CHOOSE(wins, site, block->site[j][i]);
		}
	}
}

INLINE void NAMED(store)(const struct NAMED(block) * block, uint32_t *to, size_t stride,
                         uint32_t width, uint32_t height)
{
	uint32_t spare[ROWS][NEAREST_WIDTH];
	bool is_whole = width >= NEAREST_WIDTH && height >= ROWS;
	EACH(j, ROWS)
	{
		uint32_t *row = is_whole ? to + j * stride : spare[j];
		EACH(i, ACROSS)
		{
			SITES sites = __builtin_convertvector(block->site[j][i], SITES);
			memcpy(row + i * LANES, &sites, sizeof sites);
		}
	}
	for (uint32_t j = 0; !is_whole && j < height && j < ROWS; j++)
		for (uint32_t i = 0; i < width && i < NEAREST_WIDTH; i++)
			to[j * stride + i] = spare[j][i];
}

INLINE void NAMED(decide_by)(struct NAMED(measure) measure, const struct labelling *labelling,
                             struct patch patch, const struct candidate *candidates, size_t count)
{
	static const double counting[NEAREST_WIDTH] = {0, 1, 2,  3,  4,  5,  6,  7,
	                                               8, 9, 10, 11, 12, 13, 14, 15};
	struct lattice lattice = labelling->lattice;
	uint32_t *corner = label_at(labelling, patch.left, patch.top);
	struct NAMED(block) block = {0};
	for (uint32_t y = 0; y < patch.height; y += ROWS) {
		EACH(j, ROWS) block.ys[j] = lattice.y + (patch.top + y + j) * lattice.step_y - (VECTOR){0};
		for (uint32_t x = 0; x < patch.width; x += NEAREST_WIDTH) {
			EACH(i, ACROSS)
			{
				VECTOR columns;
				memcpy(&columns, counting + i * LANES, sizeof columns);
				block.xs[i] = lattice.x + (columns + (double)(patch.left + x)) * lattice.step_x;
			}
			NAMED(challenge)(measure, &block, &candidates[0], true);
			for (size_t i = 1; i < count; i++)
				NAMED(challenge)(measure, &block, &candidates[i], false);
			NAMED(store)
			(&block, corner + (size_t)y * lattice.width + x, lattice.width, patch.width - x,
			 patch.height - y);
		}
	}
}

static TARGET void NAMED(decide)(const struct labelling *labelling, struct patch patch,
                                 const struct candidate *candidates, size_t count)
{
#define DECIDE_BY(metric, is_plain) \
	NAMED(decide_by) \
	((struct NAMED(measure)){metric, is_plain, labelling->has_weights}, labelling, patch, \
	 candidates, count)

	const struct diagram *diagram = labelling->diagram;
	if (diagram->metric == METRIC_MANHATTAN)
		DECIDE_BY(METRIC_MANHATTAN, false);
	else if (diagram->metric == METRIC_CHEBYSHEV)
		DECIDE_BY(METRIC_CHEBYSHEV, false);
	else if (diagram->wraps || labelling->has_weights)
		DECIDE_BY(METRIC_EUCLIDEAN, false);
	else
		DECIDE_BY(METRIC_EUCLIDEAN, true);
}

static TARGET void NAMED(fill)(const struct labelling *labelling, struct patch patch, uint32_t site)
{
	enum { RUN = 2 * LANES };
	typedef uint32_t run_t __attribute__((vector_size(RUN * 4)));
	run_t run = (run_t){0} + site;
	size_t stride = labelling->lattice.width;
	uint32_t *row = label_at(labelling, patch.left, patch.top);
	for (uint32_t y = 0; y < patch.height; y++, row += stride) {
		uint32_t x = 0;
		for (; x + RUN <= patch.width; x += RUN)
			memcpy(row + x, &run, sizeof run);
		for (; x < patch.width; x++)
			row[x] = site;
	}
}

#undef NAMED
#undef TARGET
#undef LANES
#undef ROWS
