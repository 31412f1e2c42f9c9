// On a terminal, one line is rewritten after each case. Elsewhere, a line is printed after each tenth of the cases.
#include "judge/progress.h"

#include "support/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <string>

namespace quadc::judge {

void Progress::count(bool has_failed) {
    ++done_;
    failed_ += has_failed ? 1 : 0;
    const std::string line = fmt::format("judged {} of {}, {} failed", done_, total_, failed_);
    if (isatty(STDERR_FILENO) != 0) {
        write_error(done_ < total_ ? '\r' + line : "\r\033[K");
    } else if (done_ * 10 / total_ > (done_ - 1) * 10 / total_) {
        write_error(line + '\n');
    }
}

} // namespace quadc::judge
