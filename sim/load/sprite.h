#ifndef TT_LOAD_SPRITE_H
#define TT_LOAD_SPRITE_H

#include "sim/load/loader.h"

/* The image that a node names, owned by the game. It is empty after a problem. */
tt_sprite tt_load_sprite(tt_loader *loader, const tt_yaml *path);

#endif
