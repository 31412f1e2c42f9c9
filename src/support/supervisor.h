// A supervisor is a process that stands between quadc and a child, to see that nothing which the child starts outlives
// it.
#pragma once

namespace quadc {

/// Call just after `fork`. Forks again and returns in the new process, whose group has the caller's id.
///
/// The caller becomes the supervisor. It waits until the new process ends, a limit is reached or `parent` dies, and
/// then kills the group. On Linux it also kills the descendants that left the group, as daemons do. The limits are
/// those of ProcessOptions. It ends as the new process did, or by SIGALRM after `seconds`, or by SIGXCPU after
/// `processor_seconds`.
void continue_under_supervisor(int parent, double seconds, double processor_seconds);

} // namespace quadc
