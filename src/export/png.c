/* PNG: cairo draws it and libpng packs it, a row at a time, so that it reports progress and can be
 * cancelled. */
#include <png.h>

#include "export/sheet.h"

#define DRAWING_SHARE 0.5

enum { REPORT_ROWS = 16, COMPRESSION_LEVEL = 4 };

static void note_failure(png_structp png, const char *message)
{
	error_set(png_get_error_ptr(png), "libpng cannot write this: %s", message);
	png_longjmp(png, 1);
}

/* Each of cairo's pixels is a 32-bit word, whose top byte is unused. */
static void describe_pixels(png_structp png)
{
	bool is_little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
	png_set_filler(png, 0, is_little_endian ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
	if (is_little_endian)
		png_set_bgr(png);
}

static enum outcome write_rows(struct writing_task *task, cairo_surface_t *image, png_structp png,
                               png_infop info)
{
	int height = task->options.height;
	png_init_io(png, task->stream);
	png_set_IHDR(png, info, (png_uint_32)task->options.width, (png_uint_32)height, 8,
	             PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
	             PNG_FILTER_TYPE_DEFAULT);
	/* Trying every filter on every row takes most of the time, and drawings gain little by it. */
	png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
	png_set_compression_level(png, COMPRESSION_LEVEL);
	png_write_info(png, info);
	describe_pixels(png);
	const unsigned char *row = cairo_image_surface_get_data(image);
	for (int y = 0; y < height; y++, row += cairo_image_surface_get_stride(image)) {
		enum outcome outcome =
			y % REPORT_ROWS ? OUTCOME_DONE : task_progress(task, (double)y / height);
		if (outcome != OUTCOME_DONE)
			return outcome;
		png_write_row(png, row);
	}
	png_write_end(png, info);
	return task_progress(task, 1);
}

static enum outcome try_rows(struct writing_task *task, cairo_surface_t *image, png_structp png,
                             png_infop info)
{
	if (setjmp(png_jmpbuf(png)))
		return OUTCOME_FAILED;
	return write_rows(task, image, png, info);
}

static enum outcome encode(struct writing_task *task, cairo_surface_t *image)
{
	struct error *error = &task->job->error;
	png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, note_failure, NULL);
	png_infop info = png_create_info_struct(png);
	enum outcome outcome = OUTCOME_FAILED;
	if (info)
		outcome = try_rows(task, image, png, info);
	else
		error_set(error, "libpng cannot start");
	png_destroy_write_struct(&png, &info);
	return outcome;
}

enum outcome write_png(struct writing_task *task)
{
	int width = task->options.width, height = task->options.height;
	if (!task_take(task, (size_t)width * (size_t)height * sizeof(uint32_t)))
		return OUTCOME_FAILED;
	task_begin_stage(task, 0, DRAWING_SHARE);
	cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
	enum outcome outcome = sheet_draw(task, image);
	if (outcome == OUTCOME_DONE) {
		cairo_surface_flush(image);
		task_begin_stage(task, DRAWING_SHARE, 1);
		outcome = encode(task, image);
	}
	cairo_surface_destroy(image);
	return outcome;
}
