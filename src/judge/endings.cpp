// A tool's exit status cannot be told from that of the program which it runs, so its messages have to tell.
#include "judge/endings.h"

#include "judge/compare.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

namespace quadc::judge {
namespace {

/// How each tool begins the line with which it gives up.
constexpr std::array<std::string_view, 9> tool_complaints{"bwrap: ",
                                                          "docker: ",
                                                          "qemu-riscv",
                                                          "qemu: unknown option",
                                                          "qemu: Could not load plugin",
                                                          "LLVM ERROR: out of memory",
                                                          "Error occurred during initialization of VM",
                                                          "Error: Could not create the Java Virtual Machine",
                                                          "# There is insufficient memory for the Java Runtime"};

} // namespace

ProcessResult seen_through_shell(ProcessResult result) {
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
    // lli takes a fault of the program for one of its own, and asks for a report.
    const std::string_view said = std::string_view(result.errors).substr(0, result.errors.find("PLEASE submit a bug"));
    const int signal_number = result.status - 128;
    return {Verdict::Crash, fmt::format("{} was stopped by signal {} ({})\n{}", who, signal_number,
                                        strsignal(signal_number), excerpt(said))};
}

bool was_not_started(const ProcessResult& result) {
    return result.ending == Ending::Exited && (result.status == 126 || result.status == 127) && !result.errors.empty();
}

std::optional<Result> tool_failure(const ProcessResult& result) {
    constexpr std::size_t early_bytes = 4096; // a tool that cannot start says so before the program prints much
    if (result.succeeded()) {
        return std::nullopt;
    }
    for (const std::string* stream : {&result.errors, &result.output}) {
        for (const std::string_view line : split(std::string_view(*stream).substr(0, early_bytes), '\n')) {
            if (std::ranges::any_of(tool_complaints, [&](std::string_view start) { return line.starts_with(start); })) {
                return Result{Verdict::ToolFailure, excerpt(*stream)};
            }
        }
    }
    return std::nullopt;
}

} // namespace quadc::judge
