// The environment variables through which `scanlab trace` instructs the recorder.
#ifndef SCANLAB_TRACE_SETTINGS_H
#define SCANLAB_TRACE_SETTINGS_H

#define TRACE_FILE "SCANLAB_TRACE_FILE"  // the records are appended to it

// Each of the others is a number, or unset.
#define TRACE_LAUNCH "SCANLAB_TRACE_LAUNCH"    // keep blocks of this launch alone
#define TRACE_BLOCK "SCANLAB_TRACE_BLOCK"      // keep this block of each launch alone
#define TRACE_ITEM "SCANLAB_TRACE_ITEM"        // keep the blocks that write this item...
#define TRACE_ITEMS "SCANLAB_TRACE_ITEMS"      // ...of a global array of this many
#define TRACE_SECONDS "SCANLAB_TRACE_SECONDS"  // stop after this much processor time

#endif
