#include "automaton/grid.h"

#include <stdlib.h>

#include "automaton/bitmap.h"

enum { BLOCK_COPY_NS = 40 };

struct grid {
	struct sheet sheet;
	struct topology topology;
	struct bitmap now;
	uint8_t *next_bytes;       /* laid out like `now`, and a pass behind it between passes */
	uint64_t generations_left; /* before cells could reach an edge that is not the topology's */
	unsigned kind;             /* of the last pass begun; 0 after a write */
	int64_t cursor;            /* the block or row at which an interrupted pass goes on */

	/* For blocks: which are due in this pass and in the next, inside a frame of spare flags. */
	int64_t across, down;
	uint8_t *due, *due_next;
	bool has_changed, has_edge_changed;

	/* For rows. */
	struct counter *counter;
	uint64_t *row;
};

static size_t flag_count(const struct grid *grid)
{
	return (size_t)(grid->across + 2) * (size_t)(grid->down + 2);
}

static uint8_t *flag_at(const struct grid *grid, uint8_t *flags, int64_t column, int64_t row)
{
	return flags + (row + 1) * (grid->across + 2) + column + 1;
}

static void grid_free(struct sheet *sheet)
{
	struct grid *grid = (struct grid *)sheet;
	void *blocks[] = {grid->now.bytes, grid->next_bytes, grid->due, grid->due_next, grid->row};
	for (size_t i = 0; i < COUNT_OF(blocks); i++)
		budget_free(sheet->kernel->budget, blocks[i]);
	counter_free(grid->counter);
	free(grid);
}

static bool grid_write(struct sheet *sheet, const struct patch *patch)
{
	struct grid *grid = (struct grid *)sheet;
	grid->kind = 0;
	bitmap_write(&grid->now, patch);
	return true;
}

static bool grid_visit(const struct sheet *sheet, struct area area, patch_visitor *visitor,
                       void *context)
{
	return bitmap_visit(&((const struct grid *)sheet)->now, area, visitor, context);
}

/* ---- A block at a time ---- */

/* Returns whether the block has any live cell. */
static bool load_block(const struct bitmap *bitmap, uint64_t *words, const uint8_t *bytes)
{
	uint64_t any = 0;
	size_t stride = bitmap->stride;
	for (int plane = 0; plane < bitmap->planes; plane++, words += BLOCK_SIDE) {
		const uint8_t *from = bytes + plane * bitmap->plane_stride;
#pragma GCC unroll 8
		for (int row = 0; row < BLOCK_SIDE; row++, from += stride) {
			words[row] = load_word(from);
			any |= words[row];
		}
	}
	return any;
}

static void store_core(const struct bitmap *bitmap, uint8_t *bytes, const uint64_t *words)
{
	size_t stride = bitmap->stride;
	for (int plane = 0; plane < bitmap->planes; plane++, words += BLOCK_SIDE) {
		uint8_t *to = bytes + plane * bitmap->plane_stride + BLOCK_HALO * stride + BLOCK_HALO / 8;
#pragma GCC unroll 8
		for (int row = BLOCK_HALO; row < BLOCK_HALO + BLOCK_CORE; row++, to += stride)
			memcpy(to, (const uint8_t *)(words + row) + BLOCK_HALO / 8, BLOCK_CORE / 8);
	}
}

static bool is_edge_block(const struct grid *grid, int64_t x, int64_t y)
{
	struct area area = grid->sheet.area;
	return x < area.left || y < area.top || x + BLOCK_SIDE > area.right ||
	       y + BLOCK_SIDE > area.bottom;
}

/* Leaves nothing outside the grid in either block, so that they can be compared. */
static void run_edge_block(struct grid *grid, uint64_t *out, uint64_t *in, int64_t x, int64_t y,
                           const struct pass *pass)
{
	struct kernel *kernel = grid->sheet.kernel;
	int stride = grid->topology.kind == TOPOLOGY_PLANE ? 1 : (int)pass->made;
	for (int done = 0; done < (int)pass->made; done += stride) {
		kernel_run(kernel, out, done > 0 ? out : in, stride, pass->is_odd ^ (done & 1));
		sheet_trim_block(out, kernel->planes, x, y, grid->sheet.area);
	}
	sheet_trim_block(in, kernel->planes, x, y, grid->sheet.area);
}

static void run_block(struct grid *grid, int64_t column, int64_t row, const struct pass *pass)
{
	struct kernel *kernel = grid->sheet.kernel;
	int64_t x = grid->now.left + column * BLOCK_CORE;
	int64_t y = grid->now.top + row * BLOCK_CORE;
	const uint8_t *from = bitmap_at(&grid->now, x, y);
	uint8_t *to = grid->next_bytes + (from - grid->now.bytes);
	struct block in;
	struct block out;
	kernel->work_ns += BLOCK_COPY_NS * kernel->planes;
	if (!load_block(&grid->now, in.words, from) && !rule_fills_void(kernel->rule)) {
		store_core(&grid->now, to, in.words);
		return;
	}
	bool is_edge = is_edge_block(grid, x, y);
	if (is_edge)
		run_edge_block(grid, out.words, in.words, x, y, pass);
	else
		kernel_run(kernel, out.words, in.words, (int)pass->made, pass->is_odd);
	store_core(&grid->now, to, out.words);

	unsigned changes = 0;
	for (int at = 0; at < kernel->planes * BLOCK_SIDE; at += BLOCK_SIDE)
		changes |= kernel->ops->differences(in.words + at, out.words + at, (int)pass->made);
	for (int dy = -1, i = 0; dy <= 1; dy++) {
		uint8_t *flags = flag_at(grid, grid->due_next, column - 1, row + dy);
		for (int dx = 0; dx < 3; dx++)
			flags[dx] |= changes >> i++ & 1;
	}
	grid->has_changed |= changes != 0;
	grid->has_edge_changed |= changes != 0 && is_edge;
}

/* The last row or column of blocks may be so thin that the one before it sees past the edge. */
static void wake_edges(struct grid *grid)
{
	for (int64_t row = 0; row < grid->down; row++) {
		uint8_t *flags = flag_at(grid, grid->due, 0, row);
		if (row == 0 || row >= grid->down - 2)
			memset(flags, 1, (size_t)grid->across);
		flags[0] = flags[grid->across - 2] = flags[grid->across - 1] = 1;
	}
}

static enum outcome run_blocks(struct grid *grid, struct pass *pass, const struct job *job)
{
	struct kernel *kernel = grid->sheet.kernel;
	uint64_t polled_ns = kernel->work_ns;
	int64_t column = grid->cursor % grid->across;
	for (int64_t row = grid->cursor / grid->across; row < grid->down; row++, column = 0) {
		const uint8_t *due = flag_at(grid, grid->due, 0, row);
		for (; column < grid->across; column++) {
			if (!due[column])
				continue;
			enum outcome outcome = sheet_poll(kernel, &polled_ns, job);
			if (outcome != OUTCOME_DONE) {
				grid->cursor = row * grid->across + column;
				return outcome;
			}
			run_block(grid, column, row, pass);
		}
	}
	uint8_t *spent = grid->due;
	grid->due = grid->due_next;
	grid->due_next = memset(spent, 0, flag_count(grid));
	if (grid->has_edge_changed && grid->topology.kind != TOPOLOGY_PLANE)
		wake_edges(grid);
	kernel->work_ns += flag_count(grid);
	return OUTCOME_DONE;
}

/* ---- A row at a time ---- */

static void run_row(struct grid *grid, int64_t y)
{
	struct kernel *kernel = grid->sheet.kernel;
	struct bitmap *now = &grid->now;
	struct strip strip = {now->stride / 8, now->plane_stride / 8, now->planes,
	                      kernel->rule->states};
	kernel->ops->find_alive(grid->row, (const uint64_t *)bitmap_at(now, now->left, y), &strip);
	counter_feed(grid->counter, grid->row);
	y -= kernel->reach;
	if (y < now->area.top)
		return;
	counter_judge(grid->counter, grid->row);
	const uint8_t *from = bitmap_at(now, now->left, y);
	uint64_t *out = (uint64_t *)(grid->next_bytes + (from - now->bytes));
	kernel->ops->decay(out, (const uint64_t *)from, grid->row, &strip);

	size_t first = (size_t)(now->area.left - now->left);
	size_t end = (size_t)(now->area.right - now->left);
	for (int plane = 0; plane < strip.planes; plane++, out += strip.plane_stride) {
		memset(out, 0, first / 8);
		out[end / 64] &= bits_between(0, end % 64);
		memset(out + end / 64 + 1, 0, (strip.words - end / 64 - 1) * sizeof *out);
	}
}

static enum outcome run_rows(struct grid *grid, const struct job *job)
{
	struct kernel *kernel = grid->sheet.kernel;
	uint64_t polled_ns = kernel->work_ns;
	uint64_t row_ns = counter_row_ns(grid->counter);
	grid->has_changed = true;
	for (; grid->now.top + grid->cursor < grid->now.area.bottom + kernel->reach; grid->cursor++) {
		enum outcome outcome = sheet_poll(kernel, &polled_ns, job);
		if (outcome != OUTCOME_DONE)
			return outcome;
		run_row(grid, grid->now.top + grid->cursor);
		kernel->work_ns += row_ns;
	}
	return OUTCOME_DONE;
}

/* ---- Passes ---- */

static int deepest_pass(const struct grid *grid)
{
	bool goes_deep =
		grid->topology.kind == TOPOLOGY_PLANE || bitmap_margin_evolves(&grid->topology);
	return goes_deep && !grid->counter ? grid->sheet.kernel->most_generations : 1;
}

static enum outcome grid_advance(struct sheet *sheet, struct pass *pass, const struct job *job)
{
	struct grid *grid = (struct grid *)sheet;
	int generations = deepest_pass(grid);
	pass->made = pass->wanted < (uint64_t)generations ? pass->wanted : (uint64_t)generations;
	if (grid->generations_left < pass->made) {
		pass->made = 0;
		return OUTCOME_DONE;
	}
	unsigned kind = sheet_pass_kind(sheet->kernel, (int)pass->made, pass->is_odd);
	if (kind != grid->kind) {
		grid->kind = kind;
		grid->cursor = 0;
		memset(grid->due, 1, flag_count(grid));
	}
	if (grid->cursor == 0) {
		bitmap_fill_margin(&grid->now, &grid->topology, (int)pass->made * sheet->kernel->reach);
		grid->has_changed = grid->has_edge_changed = false;
	}
	enum outcome outcome = grid->counter ? run_rows(grid, job) : run_blocks(grid, pass, job);
	if (outcome != OUTCOME_DONE)
		return outcome;
	uint8_t *before = grid->now.bytes;
	grid->now.bytes = grid->next_bytes;
	grid->next_bytes = before;
	grid->cursor = 0;
	grid->generations_left -= pass->made;
	pass->period = grid->has_changed ? 0 : pass->made;
	return OUTCOME_DONE;
}

static const struct sheet_ops grid_ops = {
	.free = grid_free,
	.write = grid_write,
	.visit = grid_visit,
	.advance = grid_advance,
};

static int64_t round_up(int64_t number, int64_t unit)
{
	return (number + unit - 1) / unit * unit;
}

/* Returns how many rows a plane has. */
static size_t lay_out_blocks(struct grid *grid, int64_t width, int64_t height)
{
	grid->across = round_up(width, BLOCK_CORE) / BLOCK_CORE;
	grid->down = round_up(height, BLOCK_CORE) / BLOCK_CORE;
	grid->now.left = grid->now.area.left - BLOCK_HALO;
	grid->now.top = grid->now.area.top - BLOCK_HALO;
	grid->now.stride = (size_t)(grid->across * BLOCK_CORE + 2 * BLOCK_HALO) / 8;
	return (size_t)(grid->down * BLOCK_CORE + 2 * BLOCK_HALO);
}

static size_t lay_out_rows(struct grid *grid, int64_t width, int64_t height)
{
	struct kernel *kernel = grid->sheet.kernel;
	int64_t margin = round_up(kernel->reach, 8);
	int64_t words = round_up(margin + width + kernel->reach, 64) / 64;
	grid->now.left = grid->now.area.left - margin;
	grid->now.top = grid->now.area.top - kernel->reach;
	grid->now.stride = (size_t)round_up(words, VECTOR_WORDS) * 8;
	grid->row = budget_new(kernel->budget, grid->now.stride, 1);
	if (grid->row)
		grid->counter =
			counter_new(&kernel->rule->range, (size_t)words, kernel->ops, kernel->budget);
	return (size_t)(height + 2 * kernel->reach);
}

static bool allocate(struct grid *grid)
{
	struct kernel *kernel = grid->sheet.kernel;
	struct area area = grid->sheet.area;
	bool has_rows = kernel->rule->family == RULE_RANGE;
	double width = (double)area.right - (double)area.left;
	double height = (double)area.bottom - (double)area.top;
	if (width * height / 4 > (double)budget_left(kernel->budget))
		return false;
	size_t rows = (has_rows ? lay_out_rows : lay_out_blocks)(grid, area.right - area.left,
	                                                         area.bottom - area.top);
	grid->now.plane_stride = rows * grid->now.stride;
	size_t bytes = grid->now.plane_stride * kernel->planes + sizeof(uint64_t);
	grid->now.bytes = budget_new(kernel->budget, bytes, 1);
	grid->next_bytes = budget_new(kernel->budget, bytes, 1);
	grid->due = budget_new(kernel->budget, flag_count(grid), 1);
	grid->due_next = budget_new(kernel->budget, flag_count(grid), 1);
	return grid->now.bytes && grid->next_bytes && grid->due && grid->due_next &&
	       (grid->counter || !has_rows);
}

static struct sheet *new_over(struct kernel *kernel, const struct topology *topology,
                              struct area area, uint64_t generations)
{
	struct grid *grid = memory_new(1, sizeof *grid);
	grid->sheet = (struct sheet){&grid_ops, kernel, area};
	grid->topology = *topology;
	grid->now = (struct bitmap){.area = area, .planes = kernel->planes};
	grid->generations_left = generations;
	if (allocate(grid))
		return &grid->sheet;
	grid_free(&grid->sheet);
	return NULL;
}

struct sheet *grid_new(struct kernel *kernel, const struct topology *topology)
{
	return new_over(kernel, topology, sheet_area_of(topology), UINT64_MAX);
}

struct sheet *grid_new_around(struct kernel *kernel, const struct topology *topology,
                              struct area extent)
{
	int64_t generations = greatest(2, 96 / kernel->reach);
	int64_t room = generations * kernel->reach;
	struct area area = sheet_area_of(topology);
	if (topology->width == 0) {
		area.left = extent.left - room;
		area.right = extent.right + room;
	}
	if (topology->height == 0) {
		area.top = extent.top - room;
		area.bottom = extent.bottom + room;
	}
	return new_over(kernel, topology, area, (uint64_t)generations);
}
