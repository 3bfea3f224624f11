#include "voronoi/nearest.h"

#include <string.h>

static inline uint32_t *label_at(const struct labelling *labelling, uint32_t column, uint32_t row)
{
	return labelling->labels + (size_t)(row - labelling->first_row) * labelling->lattice.width +
	       column;
}

#define NAMED(name) name##_base
#define TARGET
#define LANES 2
#define ROWS 1
#include "voronoi/nearest_body.h"

#if CPU_HAS_LEVELS
#define NAMED(name) name##_avx2
#define TARGET CPU_TARGET_AVX2
#define LANES 4
#define ROWS 1
#include "voronoi/nearest_body.h"

#define NAMED(name) name##_avx512
#define TARGET CPU_TARGET_AVX512
#define LANES 8
#define ROWS NEAREST_HEIGHT
#include "voronoi/nearest_body.h"
#endif

const struct nearest_kernel *nearest_kernel(enum cpu_level level)
{
	static const struct nearest_kernel kernels[CPU_LEVELS] = {
		[CPU_BASE] = {decide_base, fill_base},
#if CPU_HAS_LEVELS
		[CPU_AVX2] = {decide_avx2, fill_avx2},
		[CPU_AVX512] = {decide_avx512, fill_avx512},
#endif
	};
	return &kernels[level];
}
