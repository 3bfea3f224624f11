#include "automaton/hashlife.h"

#include "automaton/collector.h"
#include "automaton/lookup.h"

enum {
	NODE_NS = 150,
	LEAF_NS = 60,
	POLL_NS = 200000,
	/* A result's tag is the tree's epoch, the parity it starts from, and its exponent. */
	TAG_ODD = 2 * LEVEL_MAX,
	TAG_EPOCH = 2 * TAG_ODD,
	KEY_BYTES = 4 * sizeof(uint32_t),
};

/* In place of a square, when the leap is unwinding. */
#define STOPPED UINT32_MAX

struct run {
	struct quadtree *tree;
	struct kernel *kernel;
	const struct leap *leap;
	const struct job *job;
	int lag; /* a square of level n can go 2^(n - lag) generations */
	uint32_t tag;
	uint64_t poll_at_ns;
	enum outcome outcome;
};

static inline int exponent_at(const struct run *run, int level)
{
	return level - run->lag < run->leap->exponent ? level - run->lag : run->leap->exponent;
}

static inline uint32_t join_hashed(struct quadtree *tree, const uint32_t *children, uint64_t hash)
{
	if ((children[0] | children[1] | children[2] | children[3]) == 0)
		return 0;
	return pool_intern(&tree->nodes, children, hash, KEY_BYTES, sizeof(struct node));
}

static inline uint32_t join(struct quadtree *tree, const uint32_t *children)
{
	return join_hashed(tree, children, pool_hash(children, KEY_BYTES));
}

/* Asks for every slot before reading any, so that the cache misses overlap. */
static inline void join_each(struct quadtree *tree, uint32_t *ids, uint32_t (*children)[4],
                             int count)
{
	uint64_t hashes[5];
#pragma GCC unroll 5
	for (int i = 0; i < count; i++) {
		hashes[i] = pool_hash(children[i], KEY_BYTES);
		__builtin_prefetch(pool_home(&tree->nodes, hashes[i]));
	}
#pragma GCC unroll 5
	for (int i = 0; i < count; i++)
		ids[i] = join_hashed(tree, children[i], hashes[i]);
}

static inline uint32_t intern_leaf(struct quadtree *tree, const void *leaf, size_t bytes)
{
	uint64_t hash = pool_hash(leaf, bytes);
	if (hash == 0 && memcmp(leaf, quadtree_leaf(tree, 0), bytes) == 0)
		return 0;
	return pool_intern(&tree->leaves, leaf, hash, bytes, bytes) | LEAF_BIT;
}

static uint32_t run_specks(struct run *run, const uint32_t *leaves, int generations)
{
	const uint8_t *specks[4];
	uint8_t middle[SPECK_BYTES];
	for (int i = 0; i < 4; i++)
		specks[i] = quadtree_leaf(run->tree, leaves[i]);
	lookup_run_specks(&run->kernel->rule->tree, middle, specks, generations);
	run->kernel->work_ns += LEAF_NS * generations;
	return intern_leaf(run->tree, middle, sizeof middle);
}

static uint32_t run_pages(struct run *run, const uint32_t *leaves, int generations)
{
	struct kernel *kernel = run->kernel;
	struct block block;
	alignas(64) uint32_t middle[PLANES_MAX * PAGE_SIDE];
	for (int plane = 0; plane < kernel->planes; plane++) {
		const uint32_t *pages[4];
		for (int i = 0; i < 4; i++)
			pages[i] = (const uint32_t *)quadtree_leaf(run->tree, leaves[i]) + plane * PAGE_SIDE;
		kernel->ops->join_pages(block.words + plane * BLOCK_SIDE, pages);
	}
	if (generations > 0)
		kernel_run(kernel, block.words, block.words, generations, run->leap->is_odd);
	for (int plane = 0; plane < kernel->planes; plane++)
		kernel->ops->cut_page(middle + plane * PAGE_SIDE, block.words + plane * BLOCK_SIDE);
	kernel->work_ns += LEAF_NS * kernel->planes;
	if (kernel->planes == 1)
		return intern_leaf(run->tree, middle, PAGE_SIDE * sizeof *middle);
	return intern_leaf(run->tree, middle, run->tree->leaves.item_size);
}

/* The middle of four leaves, some generations later. */
static uint32_t run_leaves(struct run *run, const uint32_t *leaves, int generations)
{
	if ((leaves[0] | leaves[1] | leaves[2] | leaves[3]) == 0)
		return 0;
	return (run->tree->leaf_level == PAGE_LEVEL ? run_pages : run_specks)(run, leaves, generations);
}

/* The middle of four squares of a level, as they are now. */
static uint32_t middle_of(struct run *run, const uint32_t *squares, int level)
{
	if (level == run->tree->leaf_level)
		return run_leaves(run, squares, 0);
	uint32_t inner[4];
	for (int i = 0; i < 4; i++)
		inner[i] = quadtree_child(run->tree, squares[i], 3 - i);
	return join(run->tree, inner);
}

static bool attend(struct run *run)
{
	if (run->kernel->work_ns >= run->poll_at_ns) {
		run->poll_at_ns = run->kernel->work_ns + POLL_NS;
		run->outcome =
			run->kernel->work_ns > run->leap->work_limit_ns ? OUTCOME_PARTIAL : job_poll(run->job);
	}
	if (run->outcome == OUTCOME_DONE && collector_is_needed(run->tree))
		run->outcome = collector_make_room(run->tree, run->job);
	return run->outcome == OUTCOME_DONE;
}

/* Whether to go on, with headroom. Any square that is not held may be freed. */
static inline bool proceed(struct run *run)
{
	return (run->kernel->work_ns < run->poll_at_ns && !collector_is_needed(run->tree)) ||
	       attend(run);
}

static uint32_t work_out(struct run *run, uint32_t id, int level);

/* Finds the futures of held squares of a level. */
static inline bool advance_each(struct run *run, uint32_t *futures, const uint32_t *squares,
                                int count, int level)
{
	uint32_t tag = run->tag + exponent_at(run, level);
	for (int i = 0; i < count; i++) {
		const struct node *node = quadtree_node(run->tree, squares[i]);
		if (node->result_tag == tag || squares[i] == 0) {
			futures[i] = node->result;
			continue;
		}
		uint32_t result = work_out(run, squares[i], level);
		if (result == STOPPED)
			return false;
		struct node *moved = quadtree_node(run->tree, squares[i]);
		moved->result = futures[i] = result;
		moved->result_tag = tag;
	}
	return true;
}

/* The nine squares, half a node's size, that start at multiples of a quarter: its children, then
 * those to the north, west, middle, east and south. */
static inline void split_in_nine(struct quadtree *tree, uint32_t id, uint32_t *nine)
{
	memcpy(nine, quadtree_node(tree, id)->children, KEY_BYTES);
	const uint32_t *nw = quadtree_node(tree, nine[0])->children;
	const uint32_t *ne = quadtree_node(tree, nine[1])->children;
	const uint32_t *sw = quadtree_node(tree, nine[2])->children;
	const uint32_t *se = quadtree_node(tree, nine[3])->children;
	uint32_t between[5][4] = {
		{nw[1], ne[0], nw[3], ne[2]}, {nw[2], nw[3], sw[0], sw[1]}, {nw[3], ne[2], sw[1], se[0]},
		{ne[2], ne[3], se[0], se[1]}, {sw[1], se[0], sw[3], se[2]},
	};
	join_each(tree, nine + 4, between, 5);
}

/* The future of a held node's middle half. */
static uint32_t work_out(struct run *run, uint32_t id, int level)
{
	struct quadtree *tree = run->tree;
	if (!proceed(run))
		return STOPPED;
	if (level == tree->leaf_level + 1)
		return run_leaves(run, quadtree_node(tree, id)->children, 1 << exponent_at(run, level));
	uint32_t *parts = tree->held + (size_t)level * FRAME_IDS;
	uint32_t *nine = parts + 9;
	uint32_t *quarters = nine + 9;
	uint32_t *four = quarters + 4;
	split_in_nine(tree, id, parts);
	if (!advance_each(run, nine, parts, 9, level - 1) || !proceed(run))
		return STOPPED;
	uint32_t corners[4][4] = {
		{nine[0], nine[4], nine[5], nine[6]},
		{nine[4], nine[1], nine[6], nine[7]},
		{nine[5], nine[6], nine[2], nine[8]},
		{nine[6], nine[7], nine[8], nine[3]},
	};
	if (level - run->lag > run->leap->exponent) {
		for (int i = 0; i < 4; i++)
			four[i] = middle_of(run, corners[i], level - 2);
	} else {
		join_each(tree, quarters, corners, 4);
		if (!advance_each(run, four, quarters, 4, level - 1) || !proceed(run))
			return STOPPED;
	}
	run->kernel->work_ns += NODE_NS;
	return join(tree, four);
}

/* Leaves the cells within the middle quarter, whence they cannot leave the middle half. */
static bool widen(struct root *root, int least_level)
{
	while (!root->tree->is_full && (root->level < least_level - 1 || !root_has_margin(root)))
		root_expand(root);
	root_expand(root);
	return !root->tree->is_full;
}

static void make_frames(struct quadtree *tree, int level)
{
	size_t known = tree->held_levels;
	tree->held = memory_reserve(tree->held, &tree->held_levels, (size_t)level + 2,
	                            FRAME_IDS * sizeof *tree->held);
	memset(tree->held + known * FRAME_IDS, 0,
	       (tree->held_levels - known) * FRAME_IDS * sizeof *tree->held);
}

enum outcome hashlife_leap(struct root *root, struct kernel *kernel, const struct leap *leap,
                           const struct job *job)
{
	struct quadtree *tree = root->tree;
	struct run run = {
		.tree = tree,
		.kernel = kernel,
		.leap = leap,
		.job = job,
		.lag = 2 + (kernel->reach > 1 ? 32 - __builtin_clz(kernel->reach - 1) : 0),
		.tag = tree->epoch * TAG_EPOCH + (leap->is_odd && kernel->alternates ? TAG_ODD : 0),
		.poll_at_ns = kernel->work_ns + POLL_NS,
		.outcome = collector_prepare_edit(tree, job),
	};
	if (run.outcome != OUTCOME_DONE)
		return run.outcome;
	struct root *wide = root_share(root);
	if (widen(wide, leap->exponent + run.lag + 1) && wide->level <= LEVEL_MAX) {
		make_frames(tree, wide->level);
		run.outcome = collector_make_room(tree, job);
	} else {
		run.outcome = OUTCOME_FAILED;
	}
	if (run.outcome == OUTCOME_DONE && advance_each(&run, &root->id, &wide->id, 1, wide->level)) {
		root->level = wide->level - 1;
		root_shrink(root);
		memset(tree->held, 0, tree->held_levels * FRAME_IDS * sizeof *tree->held);
		tree->collector.has_run_in_step = false;
		kernel->work_ns += (uint64_t)NODE_NS * wide->level;
	}
	root_free(wide);
	return run.outcome;
}

void hashlife_forget(struct quadtree *tree)
{
	if (++tree->epoch < UINT32_MAX / TAG_EPOCH)
		return;
	tree->epoch = 1;
	for (uint32_t id = 1; id < tree->nodes.capacity; id++)
		quadtree_node(tree, id)->result = quadtree_node(tree, id)->result_tag = 0;
}
