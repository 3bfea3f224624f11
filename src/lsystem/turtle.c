#include "lsystem/turtle.h"

#include <stddef.h>
#include <stdlib.h>

#include "base/random.h"
#include "lsystem/vector.h"
#include "lsystem/wide.h"

/* Functions that take `is_3d` are compiled twice, once for the plane. */
#define SPECIALISED static inline __attribute__((always_inline))

#define THINNING 0.7
#define LEAF_STEPS 1.6

enum { INK_A_MODULE = 2 };

struct turtle *turtle_new(const struct habits *habits, struct budget *budget)
{
	struct turtle *turtle = memory_new(1, sizeof *turtle);
	turtle->habits = habits;
	turtle->budget = budget;
	return turtle;
}

void turtle_free(struct turtle *turtle)
{
	if (turtle)
		store_free(&turtle->stack, turtle->budget);
	free(turtle);
}

/* ---- Directions ---- */

/* Right angles are exact, and the four quarters are alike to the last bit. */
static void find_direction(struct direction *direction, int64_t ticks, int64_t circle)
{
	int64_t quarter = circle / 4;
	int64_t within = ticks % quarter;
	double cosine = sin((double)(quarter - within) / (double)quarter * M_PI_2);
	double sine = sin((double)within / (double)quarter * M_PI_2);
	for (int64_t turns = ticks / quarter; turns > 0; turns--) {
		double turned = 0 - sine;
		sine = cosine;
		cosine = turned;
	}
	*direction = (struct direction){ticks + 1, cosine, sine};
}

static inline const struct direction *direction_of(struct turtle *turtle, int64_t ticks)
{
	struct direction *direction =
		&turtle
			 ->directions[((uint64_t)ticks * RANDOM_GAMMA) / (UINT64_MAX / TURTLE_DIRECTIONS + 1)];
	if (__builtin_expect(direction->key != ticks + 1, 0))
		find_direction(direction, ticks, turtle->habits->circle);
	return direction;
}

static inline struct point in_plane(struct turtle *turtle, int64_t ticks)
{
	const struct direction *direction = direction_of(turtle, ticks);
	return (struct point){direction->cosine, direction->sine, 0};
}

struct point turtle_heading(struct turtle *turtle)
{
	return turtle->habits->is_3d ? turtle->pose.heading : in_plane(turtle, turtle->pose.ticks);
}

void turtle_start(struct turtle *turtle, int64_t ticks, long exponent)
{
	struct point heading = in_plane(turtle, ticks);
	turtle->pose = (struct pose){
		.scale = 1,
		.width = 1,
		.ticks = ticks,
		.second_ticks = ticks,
		.heading = heading,
		.left = {0 - heading.y, heading.x, 0},
		.up = {0, 0, 1},
	};
	turtle->exponent = exponent;
	turtle->unit = wide_shift(1, -exponent);
	turtle->repeat = 1;
	turtle->depth = turtle->open_polygons = turtle->cut_depth = 0;
	turtle->ink_count = 0;
}

/* ---- Turning ---- */

static inline int64_t add_ticks(const struct turtle *turtle, int64_t a, int64_t b)
{
	int64_t past = a + b - turtle->habits->circle;
	return past < 0 ? a + b : past;
}

/* Turns `a` towards `b`. */
static inline void rotate(struct turtle *turtle, struct point *a, struct point *b, int64_t ticks)
{
	const struct direction *by = direction_of(turtle, ticks);
	struct point turned = vector_along(vector_scaled(*a, by->cosine), *b, by->sine);
	*b = vector_along(vector_scaled(*b, by->cosine), *a, -by->sine);
	*a = turned;
}

static inline int64_t opposite(const struct turtle *turtle, int64_t ticks)
{
	return ticks == 0 ? 0 : turtle->habits->circle - ticks;
}

/* The angle that a module asks for, which uses up a pending digit. */
static inline int64_t take_angle(struct turtle *turtle, const struct instruction *instruction,
                                 const double *parameters)
{
	int64_t ticks = instruction->ticks;
	if (instruction->arity > 0)
		ticks = habits_ticks(turtle->habits, instruction->amount * parameters[0]);
	if (__builtin_expect(turtle->repeat != 1, 0)) {
		ticks = ticks * turtle->repeat % turtle->habits->circle;
		turtle->repeat = 1;
	}
	return turtle->pose.flags & POSE_SWAPPED ? opposite(turtle, ticks) : ticks;
}

SPECIALISED void turn(struct turtle *turtle, int64_t ticks, bool is_3d)
{
	if (is_3d)
		rotate(turtle, &turtle->pose.heading, &turtle->pose.left, ticks);
	else
		turtle->pose.ticks = add_ticks(turtle, turtle->pose.ticks, ticks);
}

static void level(struct pose *pose)
{
	struct point left = vector_cross((struct point){0, 1, 0}, pose->heading);
	double length = vector_length(left);
	if (length < 1e-9)
		return; /* heading straight up or down, every roll is level */
	pose->left = vector_scaled(left, 1 / length);
	pose->up = vector_cross(pose->heading, pose->left);
}

static void bend(struct pose *pose, const struct habits *habits)
{
	struct point torque = vector_cross(pose->heading, habits->tropism);
	double strength = vector_length(torque);
	if (strength < 1e-12)
		return;
	struct point axis = vector_scaled(torque, 1 / strength);
	double cosine = cos(habits->bending * strength), sine = sin(habits->bending * strength);
	struct point *vectors[] = {&pose->heading, &pose->left, &pose->up};
	for (size_t i = 0; i < COUNT_OF(vectors); i++) {
		struct point v = *vectors[i];
		struct point turned = vector_along(vector_scaled(v, cosine), vector_cross(axis, v), sine);
		*vectors[i] = vector_along(turned, axis, vector_dot(axis, v) * (1 - cosine));
	}
}

/* ---- Leaving ink ---- */

static inline void leave_ink(struct turtle *turtle, enum ink_kind kind, struct point to)
{
	turtle->ink[turtle->ink_count++] = turtle_ink(turtle, kind, to);
}

static void leave_leaf(struct turtle *turtle)
{
	const struct pose *pose = &turtle->pose;
	leave_ink(turtle, INK_LEAF,
	          vector_along(pose->at, turtle_heading(turtle), pose->last_step * LEAF_STEPS));
}

SPECIALISED void step(struct turtle *turtle, int64_t ticks, double length, bool draws, bool is_3d)
{
	struct pose *pose = &turtle->pose;
	length *= pose->scale * turtle->unit;
	if (__builtin_expect(turtle->repeat != 1, 0)) {
		length *= turtle->repeat;
		turtle->repeat = 1;
	}
	struct point to =
		vector_along(pose->at, is_3d ? pose->heading : in_plane(turtle, ticks), length);
	if (draws)
		leave_ink(turtle, INK_LINE, to);
	if (__builtin_expect(turtle->open_polygons > 0, 0))
		leave_ink(turtle, INK_VERTEX, to);
	pose->at = to;
	if (!draws) {
		pose->flags &= ~(uint32_t)(POSE_JOINED | POSE_TIP);
		return;
	}
	pose->flags |= POSE_JOINED | POSE_TIP | POSE_HAS_DRAWN;
	pose->last_step = length;
	if (is_3d && turtle->habits->bending != 0 && !turtle->is_upright)
		bend(pose, turtle->habits);
}

/* ---- Branches ---- */

SPECIALISED size_t pose_bytes(bool is_3d)
{
	return is_3d ? sizeof(struct pose) : offsetof(struct pose, heading);
}

SPECIALISED void push(struct turtle *turtle, bool is_3d)
{
	struct pose *pose = &turtle->pose;
	if (turtle->habits->leaves == LEAVES_FORKS && (pose->flags & POSE_TIP)) {
		leave_leaf(turtle);
		pose->flags &= ~(uint32_t)POSE_TIP;
	}
	if (!store_reserve(&turtle->stack, turtle->budget, (size_t)turtle->depth + 1, sizeof *pose)) {
		turtle->is_out_of_memory = true;
		return;
	}
	memcpy((struct pose *)turtle->stack.items + turtle->depth++, pose, pose_bytes(is_3d));
	pose->flags &= ~(uint32_t)(POSE_TIP | POSE_HAS_DRAWN);
}

void turtle_finish(struct turtle *turtle)
{
	if (turtle->habits->leaves == LEAVES_TIPS && (turtle->pose.flags & POSE_TIP))
		leave_leaf(turtle);
}

SPECIALISED void pop(struct turtle *turtle, bool is_3d)
{
	if (turtle->depth == 0)
		return;
	turtle_finish(turtle);
	struct pose *pose = &turtle->pose;
	uint32_t has_drawn = pose->flags & POSE_HAS_DRAWN;
	memcpy(pose, (struct pose *)turtle->stack.items + --turtle->depth, pose_bytes(is_3d));
	pose->flags &= ~(uint32_t)(POSE_JOINED | (has_drawn ? POSE_TIP : 0));
	pose->flags |= has_drawn;
}

/* Passes over a module of a cut branch, unless it is the bracket that ends the branch. */
static bool is_cut_away(struct turtle *turtle, enum action action)
{
	if (action == ACTION_PUSH)
		turtle->cut_depth++;
	else if (action == ACTION_POP)
		turtle->cut_depth--;
	return turtle->cut_depth > 0;
}

/* ---- Reading ---- */

static uint32_t color_index(double number)
{
	return fabs(number) < 0x1p31 ? (uint32_t)(int32_t)number : 0;
}

/* The rarer actions. `value` is the first parameter, or else the instruction's amount. */
static void obey_rare(struct turtle *turtle, const struct instruction *instruction,
                      const double *parameters, double value)
{
	struct pose *pose = &turtle->pose;
	switch ((enum action)instruction->action) {
	case ACTION_PITCH:
		rotate(turtle, &pose->up, &pose->heading, take_angle(turtle, instruction, parameters));
		break;
	case ACTION_ROLL:
		rotate(turtle, &pose->up, &pose->left, take_angle(turtle, instruction, parameters));
		break;
	case ACTION_TURN_AROUND:
	case ACTION_HALF_TURN:
		turn(turtle, instruction->ticks, turtle->habits->is_3d);
		break;
	case ACTION_LEVEL:
		if (!turtle->is_upright)
			level(pose);
		break;
	case ACTION_TURN_SECOND:
		pose->second_ticks =
			add_ticks(turtle, pose->second_ticks, take_angle(turtle, instruction, parameters));
		break;
	case ACTION_DRAW_SECOND:
	case ACTION_MOVE_SECOND:
		step(turtle, pose->second_ticks, value, instruction->action == ACTION_DRAW_SECOND, false);
		break;
	case ACTION_SWAP:
		pose->flags ^= POSE_SWAPPED;
		break;
	case ACTION_REPEAT:
		turtle->repeat = (uint32_t)instruction->amount;
		break;
	case ACTION_SCALE:
		pose->scale *= value;
		break;
	case ACTION_THINNER:
		pose->width *= THINNING;
		break;
	case ACTION_SET_WIDTH:
		pose->width = value;
		pose->flags |= POSE_WIDTH_SET;
		break;
	case ACTION_ADD_COLOR:
		pose->color += color_index(instruction->amount);
		break;
	case ACTION_SET_COLOR:
		pose->color = color_index(value);
		pose->flags |= POSE_COLOR_SET;
		break;
	case ACTION_BEGIN_POLYGON:
		turtle->open_polygons++;
		leave_ink(turtle, INK_POLYGON_BEGIN, pose->at);
		break;
	case ACTION_VERTEX:
	case ACTION_END_POLYGON:
		if (turtle->open_polygons == 0)
			break;
		turtle->open_polygons -= instruction->action == ACTION_END_POLYGON;
		leave_ink(turtle, instruction->action == ACTION_VERTEX ? INK_VERTEX : INK_POLYGON_END,
		          pose->at);
		break;
	case ACTION_CUT:
		turtle->cut_depth = 1;
		break;
	default:
		break;
	}
}

SPECIALISED void obey(struct turtle *turtle, const struct instruction *instruction,
                      const double *parameters, bool is_3d)
{
	enum action action = instruction->action;
	double value = instruction->arity > 0 ? parameters[0] : instruction->amount;
	if (action == ACTION_TURN)
		turn(turtle, take_angle(turtle, instruction, parameters), is_3d);
	else if (action == ACTION_DRAW)
		step(turtle, turtle->pose.ticks, value, true, is_3d);
	else if (action == ACTION_NONE)
		return;
	else if (action == ACTION_PUSH)
		push(turtle, is_3d);
	else if (action == ACTION_POP)
		pop(turtle, is_3d);
	else if (action == ACTION_MOVE)
		step(turtle, turtle->pose.ticks, value, false, is_3d);
	else
		obey_rare(turtle, instruction, parameters, value);
}

SPECIALISED size_t read_run(struct turtle *turtle, const struct instruction *instructions,
                            struct modules *run, size_t most, bool is_3d)
{
	const symbol_id *symbols = run->symbols;
	const double *parameters = run->parameters;
	size_t taken = 0;
	for (; taken < most && turtle->ink_count + INK_A_MODULE <= TURTLE_INK_MAX; taken++) {
		const struct instruction *instruction = &instructions[symbols[taken]];
		if (instruction->stops)
			break;
		if (turtle->cut_depth == 0 || !is_cut_away(turtle, instruction->action))
			obey(turtle, instruction, parameters, is_3d);
		parameters += instruction->arity;
	}
	*run = (struct modules){symbols + taken, parameters, run->count - taken};
	return taken;
}

size_t turtle_read(struct turtle *turtle, enum phase phase, struct modules *run, size_t most)
{
	const struct instruction *instructions = turtle->habits->instructions[phase];
	if (most > run->count)
		most = run->count;
	return turtle->habits->is_3d ? read_run(turtle, instructions, run, most, true)
	                             : read_run(turtle, instructions, run, most, false);
}

/* ---- Jumping ---- */

double turtle_magnification(const struct turtle *turtle, const struct motion *motion)
{
	return wide_shift(turtle->pose.scale, motion->exponent - turtle->exponent);
}

static struct point in_frame(const struct pose *pose, struct point local)
{
	struct point flat = vector_along(vector_scaled(pose->heading, local.x), pose->left, local.y);
	return vector_along(flat, pose->up, local.z);
}

struct point turtle_place(struct turtle *turtle, struct point local, double magnification)
{
	const struct pose *pose = &turtle->pose;
	if (turtle->habits->is_3d)
		return vector_along(pose->at, in_frame(pose, local), magnification);
	const struct direction *by = direction_of(turtle, pose->ticks);
	return (struct point){pose->at.x + (local.x * by->cosine - local.y * by->sine) * magnification,
	                      pose->at.y + (local.x * by->sine + local.y * by->cosine) * magnification,
	                      0};
}

void turtle_jump(struct turtle *turtle, const struct motion *motion)
{
	struct pose *pose = &turtle->pose;
	const struct pose *end = &motion->end;
	double magnification = turtle_magnification(turtle, motion);
	pose->at = turtle_place(turtle, end->at, magnification);
	if (turtle->habits->is_3d) {
		struct pose before = *pose;
		pose->heading = in_frame(&before, end->heading);
		pose->left = in_frame(&before, end->left);
		pose->up = in_frame(&before, end->up);
	} else {
		pose->ticks = add_ticks(turtle, pose->ticks, end->ticks);
	}
	pose->scale *= end->scale;
	pose->width = end->flags & POSE_WIDTH_SET ? end->width : pose->width * end->width;
	pose->color = end->flags & POSE_COLOR_SET ? end->color : pose->color + end->color;
	if (end->flags & POSE_HAS_DRAWN)
		pose->last_step = end->last_step * magnification;
	uint32_t replaced = POSE_SWAPPED | (motion->moves ? POSE_JOINED : 0) |
	                    (end->flags & POSE_HAS_DRAWN ? POSE_TIP : 0);
	pose->flags = (pose->flags & ~replaced) | end->flags;
	turtle->repeat = motion->repeat;
}
