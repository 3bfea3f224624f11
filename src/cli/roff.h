/* The sections of the man page that come from the program's own tables. */
#ifndef FROND_CLI_ROFF_H
#define FROND_CLI_ROFF_H

void roff_print_tables(void);

#endif
