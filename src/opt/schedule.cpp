// The order in which the passes run. -O1 follows the same schedule as -O2, and skips the passes of the higher level.
#include "opt/manager.h"

namespace quadc::opt {

void run_schedule(Manager& manager) {
    manager.for_each_function([&](Context& context) { manager.run(remove_dead_code, context); });
}

} // namespace quadc::opt
