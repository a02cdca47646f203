#ifndef TT_CLI_VERSION_H
#define TT_CLI_VERSION_H

/* The packages, the pkg-config files and the man page take it from here. */
#define TT_VERSION "0.1.0"

#endif
