/* What the editor shows someone who is writing an L-system. */
#include "lsystem/grammar.h"

const struct symbol_help grammar_symbol_help[] = {
	{"F", "draw a step; F(x) draws one of length x"},
	{"G", "draw a step, as F does"},
	{"f", "move a step without drawing"},
	{"+", "turn left by the angle; +(a) turns a degrees"},
	{"-", "turn right by the angle; -(a) turns a degrees"},
	{"&", "pitch down"},
	{"^", "pitch up"},
	{"\\", "roll left"},
	{"/", "roll right"},
	{"|", "turn around"},
	{"$", "roll until the turtle is level"},
	{"[", "begin a branch: remember the turtle"},
	{"]", "end the branch: go back to its ["},
	{"@", "@(x) multiplies later lengths by x"},
	{"!", "draw thinner; !(w) sets the width"},
	{"'", "take the next colour; '(i) takes colour i"},
	{"{", "begin a filled polygon"},
	{".", "add a corner to the polygon"},
	{"}", "end the polygon"},
	{"%", "cut off the rest of the branch"},
	{"?P", "?P(x,y,z) receives the turtle's position"},
	{"?H", "?H(x,y,z) receives the turtle's heading"},
	{NULL, NULL},
};

const char grammar_starter[] = "# My L-system\n"
							   "# F draws, + and - turn\n"
							   "\n"
							   "# The word to start from\n"
							   "axiom: F\n"
							   "angle: 25\n"
							   "generations: 3\n"
							   "color: depth\n"
							   "\n"
							   "# What each F becomes\n"
							   "F -> F[+F]F[-F]F\n";
