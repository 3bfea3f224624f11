/* L-system pictures at 200x60 cells: each preset from its text, each curve at generation 100 and
 * zoomed far in, the first sight of hard grammars, and the word cursor. */
#include <math.h>
#include <stdlib.h>

#include "frond/player.h"
#include "support/bench.h"

#define FRAME_S 0.016
#define DEEP_S 0.050
#define SLICE_S 0.010
#define DEEP_BYTES (32.0 * (1 << 20))

enum { DEEP_GENERATION = 100, ZOOM_DIGITS = 12, WINDOW_MODULES = 200 };

struct show {
	const char *text;
	unsigned long generation; /* 0 for the document's own */
	struct budget budget;
	struct job job;
	struct player *player;
	struct canvas *canvas;
	struct marks marks;
	struct viewport view;
	bool is_fitted; /* for good */
};

static void check(const struct show *show, bool is_well)
{
	if (is_well)
		return;
	fprintf(stderr, "%s\n%s\n", show->text, show->job.error.message);
	exit(EXIT_FAILURE);
}

static void show_open(struct show *show, const char *text, unsigned long generation)
{
	struct canvas_format format = {
		.columns = 200, .rows = 60, .cell_aspect = 2, .depth = COLOR_DEPTH_RGB};
	*show = (struct show){.text = text,
	                      .generation = generation,
	                      .budget = {.limit_bytes = budget_default_limit()},
	                      .canvas = canvas_new(&format)};
	int width, height;
	double aspect;
	canvas_pixels(&format, &width, &height, &aspect);
	viewport_init(&show->view);
	viewport_resize(&show->view, width, height, aspect);
}

static void show_close(struct show *show)
{
	player_free(show->player);
	canvas_free(show->canvas);
	viewport_clear(&show->view);
}

static void fit(struct show *show, const struct engine *engine)
{
	struct box box;
	box_init(&box);
	enum outcome outcome =
		engine->bounds(player_state(show->player), &show->view, &box, &show->job);
	check(show, outcome != OUTCOME_FAILED);
	show->is_fitted = outcome == OUTCOME_DONE;
	viewport_fit(&show->view, &box);
	box_clear(&box);
	if (show->job.deadline_s > 0)
		show->job.deadline_s = job_clock_s() + SLICE_S;
}

static enum outcome draw(struct show *show, bool resume)
{
	const struct engine *engine = player_document(show->player)->engine;
	if (!resume && !show->is_fitted)
		fit(show, engine);
	if (!resume)
		canvas_clear(show->canvas, COLOR_NONE);
	enum outcome outcome = engine->draw(player_state(show->player), &show->view, &show->marks,
	                                    canvas_surface(show->canvas), resume, &show->job);
	check(show, outcome != OUTCOME_FAILED);
	return outcome;
}

static void redraw(void *context)
{
	struct show *show = context;
	draw(show, false);
	struct picture picture = canvas_picture(show->canvas);
	picture_free(&picture);
}

static void start(void *context)
{
	struct show *show = context;
	struct document *document = document_parse(slice_of(show->text), &show->job.error);
	check(show, document != NULL);
	player_free(show->player);
	struct player_options options = {.budget = &show->budget, .keeps_history = true};
	show->is_fitted = false;
	show->player = player_new(document, &options, &show->job);
	mpz_t generation;
	mpz_init_set_ui(generation, show->generation);
	check(show, player_seek(show->player, show->generation ? generation : document->generation,
	                        &show->job) == OUTCOME_DONE);
	mpz_clear(generation);
	document_release(document);
}

static void start_and_draw(void *context)
{
	start(context);
	redraw(context);
}

/* About the drawn dot that is nearest to the middle. False if there is none. */
static bool zoom_in(struct show *show, double factor)
{
	struct surface *surface = canvas_surface(show->canvas);
	double nearest = INFINITY, x_px = 0, y_px = 0;
	for (int y = 0; y < surface->height; y++) {
		for (int x = 0; x < surface->width; x++) {
			double distance = hypot(x - surface->width / 2.0, y - surface->height / 2.0);
			if (distance < nearest && surface->ops->covered(surface, x, y, x, y, LAYER_FILL)) {
				nearest = distance;
				x_px = x + 0.5;
				y_px = y + 0.5;
			}
		}
	}
	viewport_zoom(&show->view, factor, x_px, y_px);
	return nearest < INFINITY;
}

/* ---- Presets ---- */

static void time_keystrokes(struct bench *bench)
{
	bench_heading("from a preset's text to its picture", "limit");
	for (size_t i = 0; preset_at(i); i++) {
		const struct preset *preset = preset_at(i);
		if (!slice_equals(slice_of(preset->kind), "lsystem") || !bench_wants(bench, preset->name))
			continue;
		struct show show;
		show_open(&show, preset->text, 0);
		bench_limit(bench, preset->name, BENCH_SECONDS,
		            bench_function(bench, NULL, start_and_draw, &show).cpu_s, FRAME_S);
		show_close(&show);
	}
}

static void time_deep(struct bench *bench, const char *preset, double *peak_bytes)
{
	char name[80];
	struct show show;
	show_open(&show, preset_find(preset)->text, DEEP_GENERATION);
	struct timing timing = bench_function(bench, NULL, start_and_draw, &show);
	snprintf(name, sizeof name, "%s, fitted", preset);
	bench_limit(bench, name, BENCH_SECONDS, timing.cpu_s, DEEP_S);
	double slowest_s = 0;
	for (int digit = 0; digit < ZOOM_DIGITS; digit++) {
		bool is_seen = zoom_in(&show, 10);
		timing = bench_function(bench, NULL, redraw, &show);
		slowest_s = is_seen ? fmax(slowest_s, timing.cpu_s) : INFINITY;
	}
	snprintf(name, sizeof name, "%s, slowest zoom to 10^%d", preset, ZOOM_DIGITS);
	bench_limit(bench, name, BENCH_SECONDS, slowest_s, DEEP_S);
	*peak_bytes = (double)timing.peak_bytes;
	show_close(&show);
}

static void time_curves(struct bench *bench)
{
	static const char *const curves[] = {
		"antisnowflake", "arrowhead", "cesaro",     "dragon",     "forest",  "gosper",  "hilbert",
		"hinge",         "islands",   "koch-curve", "koch-rings", "kolam",   "levy",    "minkowski",
		"peano",         "penrose",   "pentagonal", "plant",      "sausage", "seaweed", "shrub",
		"sierpinski",    "snowflake", "terdragon",  "thue-morse",
	};
	bench_heading("generation 100", "limit");
	double peak_bytes = 0;
	for (size_t i = 0; i < COUNT_OF(curves); i++)
		if (bench_wants(bench, curves[i]))
			time_deep(bench, curves[i], &peak_bytes);
	if (peak_bytes > 0)
		bench_limit(bench, "peak memory of all those", BENCH_BYTES, peak_bytes, DEEP_BYTES);
}

/* ---- Hard grammars ---- */

static bool is_blank(struct canvas *canvas)
{
	struct picture picture = canvas_picture(canvas);
	bool is_all_spaces = true;
	for (int i = 0; i < picture.columns * picture.rows; i++)
		is_all_spaces &= picture.cells[i].glyph == ' ';
	picture_free(&picture);
	return is_all_spaces;
}

static void draw_until_seen(void *context)
{
	struct show *show = context;
	enum outcome outcome = OUTCOME_PARTIAL;
	for (bool resume = false; outcome == OUTCOME_PARTIAL && (!resume || is_blank(show->canvas));
	     resume = true) {
		show->job.deadline_s = job_clock_s() + SLICE_S;
		outcome = draw(show, resume);
	}
	show->job.deadline_s = 0;
}

static void start_until_seen(void *context)
{
	start(context);
	draw_until_seen(context);
}

static void time_hard_grammars(struct bench *bench)
{
	static const char bush[] = "axiom: F\nangle: 22.5\nF -> FF-[-F+F+F]+[+F-F-F]\n";
	static const struct {
		const char *name, *text;
		unsigned long generation;
		double zoom;
	} grammars[] = {
		{"ABOP 1.24c", bush, 100, 1},
		{"ABOP 1.24c zoomed by 8", bush, 100, 8},
		{"F -> F+F at 130 degrees", "axiom: F\nangle: 130\nF -> F+F\n", 100, 1},
		{"ABOP 1.27 at 12",
	     "axiom: F\nangle: 25.7\nF -> F[+F]F[-F]F : 1\nF -> F[+F]F : 1\nF -> F[-F]F : 1\n", 12, 1},
		{"ABOP 2.8 at 14",
	     "axiom: F(200)/(45)A\ntropism: 0, -1, 0, 0.22\nF(l) -> F(l*1.109)\n"
	     "A -> F(50)[&(19)F(50)A]/(95)[&(19)F(50)A]/(133)[&(19)F(50)A]\n",
	     14, 1},
	};
	bench_heading("hard grammars: the first picture, and the finished one", "limit");
	for (size_t i = 0; i < COUNT_OF(grammars); i++) {
		if (!bench_wants(bench, grammars[i].name))
			continue;
		struct show show;
		show_open(&show, grammars[i].text, grammars[i].generation);
		double first_s = bench_function(bench, NULL, start_until_seen, &show).cpu_s;
		if (grammars[i].zoom > 1) {
			start_and_draw(&show);
			zoom_in(&show, grammars[i].zoom);
			first_s = bench_function(bench, NULL, draw_until_seen, &show).cpu_s;
		}
		bench_limit(bench, grammars[i].name, BENCH_SECONDS, first_s, DEEP_S);
		bench_ratio(
			bench, "  finished", BENCH_SECONDS,
			bench_function(bench, NULL, grammars[i].zoom > 1 ? redraw : start_and_draw, &show)
				.cpu_s,
			NAN, 0);
		show_close(&show);
	}
}

/* ---- The word cursor ---- */

/* All that the screen asks for when the cursor comes to the middle of the word. */
static void move_cursor(void *context)
{
	struct show *show = context;
	const struct word_ops *word = player_document(show->player)->engine->word;
	void *state = player_state(show->player);
	struct word_module modules[WINDOW_MODULES];
	size_t count = COUNT_OF(modules);
	struct word_turtle turtle;
	mpz_t position;
	mpz_init(position);
	check(show, word->length(state, position, &show->job) == OUTCOME_DONE);
	mpz_tdiv_q_ui(position, position, 2);
	check(show, word->window(state, position, modules, &count, &show->job) == OUTCOME_DONE &&
	                word->turtle(state, position, &turtle, &show->job) == OUTCOME_DONE);
	show->marks.lit_module = position;
	redraw(show);
	show->marks.lit_module = NULL;
	mpz_clear(position);
}

static void time_cursor(struct bench *bench, const char *preset, unsigned long generation,
                        double limit_s)
{
	char name[80];
	snprintf(name, sizeof name, "cursor in the %s at %lu", preset, generation);
	if (!bench_wants(bench, name))
		return;
	struct show show;
	show_open(&show, preset_find(preset)->text, generation);
	bench_limit(bench, name, BENCH_SECONDS, bench_function(bench, start, move_cursor, &show).cpu_s,
	            limit_s);
	show_close(&show);
}

int main(int argc, char **argv)
{
	struct bench bench = bench_open(argc, argv, NULL);
	time_keystrokes(&bench);
	time_curves(&bench);
	time_hard_grammars(&bench);
	bench_heading("stepping to a generation with the word cursor lit", "limit");
	time_cursor(&bench, "dragon", 5, FRAME_S);
	time_cursor(&bench, "plant", 5, FRAME_S);
	time_cursor(&bench, "dragon", DEEP_GENERATION, DEEP_S);
	time_cursor(&bench, "plant", DEEP_GENERATION, DEEP_S);
	return bench_close(&bench);
}
