// Runs jobs in child processes, within limits. So a crash in a grammar's action, an endless program or a huge automaton
// ends only its own job.
#pragma once

#include "lab/workbench/projects.h"
#include "support/json.h"

#include <cstdint>
#include <list>
#include <mutex>
#include <string>

namespace quadc::lab::workbench {

/// A job names a channel, such as one view of one browser tab, and has a serial number. A job with a higher number
/// kills the one that is running on its channel. Safe to use from several threads.
class Jobs {
public:
    explicit Jobs(const Projects& projects) : projects_(projects) {}

    /// Waits for the job. Gives a line of JSON with "status", "stopped" and "errors", and then the command's output.
    std::string run(const Json& job);

private:
    struct Running {
        std::string channel;
        std::uint64_t serial = 0;
        int process = 0; ///< 0 unless it has started and not yet ended
        bool is_replaced = false;
    };

    std::list<Running>::iterator enter(Running job);
    void leave(std::list<Running>::iterator job);
    void note_process(Running& job, int process);
    std::string execute(const Json& job, Running& running);

    const Projects& projects_;
    std::mutex mutex_;
    std::list<Running> running_;
};

} // namespace quadc::lab::workbench
