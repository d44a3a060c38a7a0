// What a path or a source file leads to: links, and #include lines.
#ifndef SCANLAB_REACH_H
#define SCANLAB_REACH_H

#include "text.h"

const char *path_real(const char *path);  // NULL, with errno set, if it leads nowhere

// The names between quotes or angle brackets. There is no preprocessor: each line counts.
Words includes_of(const char *path);

// These files, and all that they reach by relative names: those under `root`, relative to it.
Words includes_reached(Words paths, const char *root);

#endif
