// Files kept between runs, each under a name that fingerprints all that went into it.
//
// An entry appears whole or not at all, so processes share the cache without a lock. When it grows
// past its bound, the entries unused for longest go.
#ifndef SCANLAB_CACHE_H
#define SCANLAB_CACHE_H

#include "digest.h"

#include <jansson.h>

// The entry's path, or NULL.
const char *cache_find(Digest key, const char *suffix);

// Moves a file from kit_scratch() into the cache, and returns its new path.
const char *cache_keep(Digest key, const char *suffix, const char *file);

// Small records. Both pass the reference on; an absent record is NULL.
json_t *cache_load(Digest key);
void cache_store(Digest key, json_t *record);

#endif
