// Measures the processes that descend from this one. Nothing here allocates memory, so a supervisor may call it.
#pragma once

namespace quadc {

struct Activity {
    double processor_seconds = 0; ///< of the living descendants and of those that have been waited for
    bool is_runnable = false;     ///< some thread is running, or is waiting for a processor
};

/// Only Linux reports on descendants that are still running. On other systems they count as asleep.
Activity descendants_activity();

} // namespace quadc
