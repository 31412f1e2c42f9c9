// A shell and a sandbox both report a signal as an exit status, so an ending has to be read with care.
#include "judge/endings.h"

#include "judge/excerpt.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

namespace quadc::judge {
namespace {

/// When the program crashes, lli assumes that the bug is in LLVM and prints this.
constexpr std::string_view lli_crash_report = "PLEASE submit a bug";

} // namespace

ProcessResult with_signal_decoded(ProcessResult result) {
    constexpr int last_usual_signal = 31;
    if (result.ending == Ending::Exited && result.status > 128 && result.status <= 128 + last_usual_signal) {
        result.ending = result.status == 128 + SIGXFSZ ? Ending::TooMuchOutput : Ending::Signalled;
    }
    return result;
}

Result abnormal_end(const ProcessResult& result, std::string_view who, const Limits& limits) {
    if (result.ran_out_of_processor_time()) {
        return {Verdict::TimeOut,
                fmt::format("{} was still running after {} s of processor time\n", who, limits.seconds)};
    }
    if (result.ending == Ending::TimedOut) {
        return {Verdict::TimeOut, fmt::format("{} was stopped when it had slept or waited for {:g} s\n", who,
                                              sleep_allowed_with(limits.seconds))};
    }
    if (result.ending == Ending::TooMuchOutput) {
        return {Verdict::TooMuchOutput, fmt::format("{} wrote more than {} MiB\n", who, limits.output_bytes >> 20)};
    }
    const std::string_view said = std::string_view(result.errors).substr(0, result.errors.find(lli_crash_report));
    const int signal_number = result.status - 128;
    return {Verdict::Crash, fmt::format("{} was stopped by signal {} ({})\n{}", who, signal_number,
                                        strsignal(signal_number), excerpt(said))};
}

bool was_not_started(const ProcessResult& result) {
    return result.ending == Ending::Exited && (result.status == 126 || result.status == 127) && !result.errors.empty();
}

bool may_be_crash(const ProcessResult& result) {
    constexpr std::array faults{SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV};
    return std::ranges::count(faults, result.status - 128) > 0;
}

bool has_lli_crash_report(const ProcessResult& result) {
    return result.errors.find(lli_crash_report) != std::string::npos;
}

} // namespace quadc::judge
