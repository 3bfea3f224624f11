/* The loops that vector.h describes. vector.c includes this once for each instruction set, having
 * defined NAMED, TARGET, LOGIC and LANES, the words in a vector. A vector holds consecutive rows of
 * a block, so a cell's neighbours are a bit or a lane away. */

#define words_t NAMED(words)
#define counts_t NAMED(counts)
#define VECTORS (BLOCK_SIDE / LANES)
#define UNROLLED _Pragma("GCC unroll 8")

/* The live cells in each 3x3 block: ones + 2 * (carry + twos) + 4 * fours. */
struct NAMED(total) {
	words_t ones, carry, twos, fours;
};

TARGET static inline struct NAMED(total) NAMED(add_up)(words_t before, words_t rows, words_t after)
{
	words_t above = NAMED(rows_above)(before, rows);
	words_t below = NAMED(rows_below)(rows, after);
	words_t low = LOGIC(ODD, above, rows, below);
	words_t high = LOGIC(MOST, above, rows, below);
	words_t low_west = low + low;
	words_t low_east = low >> 1;
	words_t high_west = high + high;
	words_t high_east = high >> 1;
	return (struct NAMED(total)){
		.ones = LOGIC(ODD, low_west, low, low_east),
		.carry = LOGIC(MOST, low_west, low, low_east),
		.twos = LOGIC(ODD, high_west, high, high_east),
		.fours = LOGIC(MOST, high_west, high, high_east),
	};
}

TARGET static void NAMED(life)(uint64_t *out, const uint64_t *in, int generations)
{
	words_t rows[VECTORS + 1] = {0};
	UNROLLED
	for (int i = 0; i < VECTORS; i++)
		rows[i] = ((const words_t *)in)[i];
	for (; generations > 0; generations--) {
		words_t before = {0};
		UNROLLED
		for (int i = 0; i < VECTORS; i++) {
			struct NAMED(total) total = NAMED(add_up)(before, rows[i], rows[i + 1]);
			words_t two_or_three = LOGIC(IS_ONE, total.carry, total.twos, total.fours);
			words_t four_or_five = LOGIC(IS_TWO, total.carry, total.twos, total.fours);
			before = rows[i];
			rows[i] = LOGIC(CHOOSE, total.ones, four_or_five & before, two_or_three);
		}
	}
	UNROLLED
	for (int i = 0; i < VECTORS; i++)
		((words_t *)out)[i] = rows[i];
}

TARGET static inline void NAMED(set_count_inputs)(words_t *inputs, words_t before, words_t rows,
                                                  words_t after)
{
	struct NAMED(total) total = NAMED(add_up)(before, rows, after);
	words_t carry = total.carry & total.twos;
	inputs[0] = total.ones;
	inputs[VECTORS] = total.carry ^ total.twos;
	inputs[2 * VECTORS] = total.fours ^ carry;
	inputs[3 * VECTORS] = total.fours & carry;
	inputs[4 * VECTORS] = rows;
}

TARGET static inline void NAMED(set_block_inputs)(words_t *inputs, words_t before, words_t rows,
                                                  words_t after)
{
	words_t lines[3] = {NAMED(rows_below)(rows, after), rows, NAMED(rows_above)(before, rows)};
	UNROLLED
	for (int i = 0; i < 3; i++) {
		inputs[3 * i * VECTORS] = lines[i] >> 1;
		inputs[(3 * i + 1) * VECTORS] = lines[i];
		inputs[(3 * i + 2) * VECTORS] = lines[i] + lines[i];
	}
}

TARGET static void NAMED(copy)(uint64_t *out, const uint64_t *in)
{
	UNROLLED
	for (int i = 0; i < VECTORS; i++)
		((words_t *)out)[i] = ((const words_t *)in)[i];
}

TARGET static void NAMED(circuit)(uint64_t *out, const uint64_t *in, const struct circuit *circuit,
                                  uint64_t *wires)
{
	const words_t *rows = (const words_t *)in;
	words_t *vectors = (words_t *)wires;
	bool is_totalistic = circuit->is_totalistic;
	UNROLLED
	for (int i = 0; i < VECTORS; i++) {
		words_t *inputs = vectors + WIRE_INPUT * VECTORS + i;
		words_t before = rows[i > 0 ? i - 1 : i];
		words_t after = rows[i < VECTORS - 1 ? i + 1 : i];
		if (is_totalistic)
			NAMED(set_count_inputs)(inputs, before, rows[i], after);
		else
			NAMED(set_block_inputs)(inputs, before, rows[i], after);
	}
	const struct gate *end = circuit->gates + circuit->gate_count;
	for (const struct gate *gate = circuit->gates; gate < end; gate++) {
		words_t *output = vectors + gate->output * VECTORS;
		const words_t *selector = vectors + gate->selector * VECTORS;
		const words_t *if_clear = vectors + gate->if_clear * VECTORS;
		const words_t *if_set = vectors + gate->if_set * VECTORS;
		UNROLLED
		for (int i = 0; i < VECTORS; i++)
			output[i] = LOGIC(CHOOSE, selector[i], if_clear[i], if_set[i]);
	}
	NAMED(copy)(out, wires + circuit->output * BLOCK_SIDE);
}

/* The cells in state 2 or later. */
TARGET static inline words_t NAMED(dying)(const uint64_t *in, struct strip strip)
{
	words_t dying = {0};
	for (int plane = 1; plane < strip.planes; plane++)
		dying |= *(const words_t *)(in + plane * strip.plane_stride);
	return dying;
}

TARGET static void NAMED(find_alive)(uint64_t *alive, const uint64_t *in, const struct strip *shape)
{
	struct strip strip = *shape;
	for (size_t i = 0; i < strip.words; i += LANES)
		*(words_t *)(alive + i) = *(const words_t *)(in + i) & ~NAMED(dying)(in + i, strip);
}

TARGET static void NAMED(decay)(uint64_t *out, const uint64_t *in, const uint64_t *lives,
                                const struct strip *shape)
{
	struct strip strip = *shape;
	for (size_t i = 0; i < strip.words; i += LANES) {
		/* Being born, failing to survive and dying further all add one to the state. */
		words_t carry = *(const words_t *)(in + i) ^ *(const words_t *)(lives + i);
		carry |= NAMED(dying)(in + i, strip);
		words_t ends = carry;
		for (int plane = 0; plane < strip.planes; plane++)
			if ((strip.states - 1) >> plane & 1)
				ends &= *(const words_t *)(in + i + plane * strip.plane_stride);
		for (int plane = 0; plane < strip.planes; plane++) {
			words_t bits = *(const words_t *)(in + i + plane * strip.plane_stride);
			*(words_t *)(out + i + plane * strip.plane_stride) = (bits ^ carry) & ~ends;
			carry &= bits;
		}
	}
}

#define COUNT_LANES (4 * LANES)
#define COUNT_VECTORS (64 / COUNT_LANES)

TARGET static void NAMED(sum_terms)(uint16_t *counts, const struct term *terms, size_t term_count,
                                    size_t words)
{
	for (size_t x = 0; x < 64 * words; x += 64) {
		counts_t sums[COUNT_VECTORS] = {0};
		for (const struct term *term = terms; term < terms + term_count; term++) {
			UNROLLED
			for (int i = 0; i < COUNT_VECTORS; i++)
				sums[i] += ((const counts_t *)(term->plus + x))[i] -
				           ((const counts_t *)(term->minus + x))[i];
		}
		UNROLLED
		for (int i = 0; i < COUNT_VECTORS; i++)
			((counts_t *)(counts + x))[i] = sums[i];
	}
}

TARGET static void NAMED(find_counts)(uint64_t *found, const uint16_t *counts,
                                      const struct intervals *intervals, size_t words)
{
	memset(found, 0, words * sizeof *found);
	for (size_t k = 0; k < intervals->count; k++) {
		counts_t first = (counts_t){0} + intervals->items[k].first;
		counts_t extra = (counts_t){0} + intervals->items[k].extra;
		for (size_t word = 0; word < words; word++) {
			const counts_t *vectors = (const counts_t *)(counts + 64 * word);
			uint64_t bits = 0;
			UNROLLED
			for (int i = 0; i < COUNT_VECTORS; i++)
				bits |= NAMED(at_most)(vectors[i] - first, extra) << i * COUNT_LANES;
			found[word] |= bits;
		}
	}
}

/* Rows of a block's width, from `row` on in the cores of three blocks side by side. */
TARGET static inline void NAMED(splice)(uint64_t *out, const uint64_t *const blocks[3], int row,
                                        int count)
{
	const words_t *west = (const words_t *)(blocks[0] + row);
	const words_t *middle = (const words_t *)(blocks[1] + row);
	const words_t *east = (const words_t *)(blocks[2] + row);
	words_t core = (words_t){0} + BLOCK_CORE_MASK;
	words_t west_half = (words_t){0} + UINT32_MAX;
	UNROLLED
	for (int i = 0; i < count / LANES; i++) {
		words_t halo = LOGIC(CHOOSE, west_half, east[i] << BLOCK_CORE, west[i] >> BLOCK_CORE);
		((words_t *)out)[i] = LOGIC(CHOOSE, core, halo, middle[i]);
	}
}

TARGET static void NAMED(surround)(uint64_t *out, const uint64_t *const around[9])
{
	NAMED(splice)(out, around, BLOCK_CORE, BLOCK_HALO);
	NAMED(splice)(out + BLOCK_HALO, around + 3, BLOCK_HALO, BLOCK_CORE);
	NAMED(splice)(out + BLOCK_HALO + BLOCK_CORE, around + 6, BLOCK_HALO, BLOCK_HALO);
}

/* Three bits: whether a lane has a bit in the core's west side, anywhere in it, in its east side.
 */
TARGET static inline unsigned NAMED(sides_of)(words_t rows, int reach)
{
	uint64_t bits = 0;
	UNROLLED
	for (int i = 0; i < LANES; i++)
		bits |= rows[i];
	bits &= BLOCK_CORE_MASK;
	return (bits << (BLOCK_SIDE - BLOCK_HALO - reach) != 0) | (bits != 0) << 1 |
	       (bits >> (BLOCK_SIDE - BLOCK_HALO - reach) != 0) << 2;
}

TARGET static unsigned NAMED(differences)(const uint64_t *a, const uint64_t *b, int reach)
{
	/* Rows are taken a halo deep whatever the reach: a vector at a time is worth the false alarms.
	 */
	words_t north = {0};
	words_t all = {0};
	words_t south = {0};
	UNROLLED
	for (int row = BLOCK_HALO; row < BLOCK_HALO + BLOCK_CORE; row += LANES) {
		words_t changes = *(const words_t *)(a + row) ^ *(const words_t *)(b + row);
		all |= changes;
		if (row < 2 * BLOCK_HALO)
			north |= changes;
		if (row >= BLOCK_CORE)
			south |= changes;
	}
	return NAMED(sides_of)(north, reach) | NAMED(sides_of)(all, reach) << 3 |
	       NAMED(sides_of)(south, reach) << 6;
}

typedef VECTOR_OF(uint32_t, 4 * LANES) NAMED(page_rows);

TARGET static void NAMED(join_pages)(uint64_t *out, const uint32_t *const pages[4])
{
	for (int half = 0; half < 2; half++) {
		const NAMED(page_rows) *west = (const NAMED(page_rows) *)pages[2 * half];
		const NAMED(page_rows) *east = (const NAMED(page_rows) *)pages[2 * half + 1];
		UNROLLED
		for (int i = 0; i < VECTORS / 2; i++)
			((words_t *)out)[half * VECTORS / 2 + i] = __builtin_convertvector(west[i], words_t) |
			                                           __builtin_convertvector(east[i], words_t)
			                                               << PAGE_SIDE;
	}
}

TARGET static void NAMED(cut_page)(uint32_t *page, const uint64_t *in)
{
	const words_t *rows = (const words_t *)(in + PAGE_SIDE / 2);
	UNROLLED
	for (int i = 0; i < VECTORS / 2; i++)
		((NAMED(page_rows) *)page)[i] =
			__builtin_convertvector(rows[i] >> PAGE_SIDE / 2, NAMED(page_rows));
}

static const struct vector_ops NAMED(ops) = {
	.cost = LANES == VECTOR_WORDS ? 1 : 12 / LANES,
	.life = NAMED(life),
	.circuit = NAMED(circuit),
	.find_alive = NAMED(find_alive),
	.decay = NAMED(decay),
	.sum_terms = NAMED(sum_terms),
	.find_counts = NAMED(find_counts),
	.surround = NAMED(surround),
	.differences = NAMED(differences),
	.copy = NAMED(copy),
	.join_pages = NAMED(join_pages),
	.cut_page = NAMED(cut_page),
};

#undef words_t
#undef counts_t
#undef VECTORS
#undef UNROLLED
#undef COUNT_LANES
#undef COUNT_VECTORS
#undef NAMED
#undef TARGET
#undef LANES
#undef LOGIC
