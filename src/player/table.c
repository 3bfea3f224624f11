#include "frond/table.h"

static bool next_pair(struct slice *lines, struct slice *key, struct slice *value)
{
	return slice_split(lines, '\n', value) && slice_split(value, ':', key);
}

static bool has_column(struct slice header, struct slice key)
{
	for (struct slice column; slice_split(&header, '\t', &column);)
		if (slice_same(column, key))
			return true;
	return false;
}

void table_add_columns(struct text *header, struct slice lines)
{
	struct slice key;
	struct slice value;
	while (next_pair(&lines, &key, &value)) {
		if (slice_equals(key, "kind") || has_column(text_slice(header), key))
			continue;
		if (header->length)
			text_append_string(header, "\t");
		text_append(header, key);
	}
}

void table_append_row(struct text *table, struct slice header, struct slice lines)
{
	for (struct slice column; slice_split(&header, '\t', &column);) {
		struct slice key;
		struct slice value;
		for (struct slice rest = lines; next_pair(&rest, &key, &value);)
			if (slice_same(key, column))
				text_append(table, slice_trim(value));
		text_append_string(table, header.length ? "\t" : "\n");
	}
}
