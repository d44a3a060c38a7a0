// Where the kit's parts are, in a checkout or installed: no other file knows.
//
//                 checkout             installed under PREFIX
//   data          the checkout         PREFIX/share/scanlab, laid out like a checkout
//   libraries     BUILD/lib            PREFIX/lib
//   build         BUILD                STATE/build, configured when first needed
//   STATE         BUILD's parent if    $XDG_CACHE_HOME/scanlab/ID
//                 that is .scanlab,
//                 else BUILD/state
//
// SCANLAB_STATE in the environment names another STATE.
#ifndef SCANLAB_KIT_H
#define SCANLAB_KIT_H

#include "text.h"

extern const char kit_version[];

const char *kit_data(const char *relative);  // kit_data("stages.json"); "" is the folder itself
const char *kit_library_folder(void);        // holds libscanlab_sim.so
const char *kit_program(void);               // this executable
const char *kit_command(void);               // as the user should type it, quoted

// A folder for what may be kept between runs, and deleted at any time. It is made if need be.
const char *kit_state(const char *name);

// An empty folder of this process's own. It goes at exit, or with the next run after a kill.
const char *kit_scratch(void);

// The code that is checked by default: the checkout's stages/, or for an installed kit, which
// nobody edits, the one in the current folder.
const char *kit_stages(void);

// The build folder, with the stage tests built in it.
const char *kit_stage_tests(void);

// Brings CMake targets up to date, or all of them if none is named, and returns the build folder.
const char *kit_build(Words targets);

#endif
