// A supervisor is a process that stands between quadc and a child, to see that nothing which the child starts outlives
// it.
#pragma once

namespace quadc {

/// Call just after `fork`. Forks again and returns in the new process, whose group has the caller's id.
///
/// The caller becomes the supervisor. It waits until the new process ends, `seconds` pass (unless that is 0) or
/// `parent` dies, and then kills the group. On Linux it also kills the descendants that left the group, as daemons do.
/// It ends as the new process did, or by SIGALRM if the time ran out.
void continue_under_supervisor(int parent, double seconds);

} // namespace quadc
