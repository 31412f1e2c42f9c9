// The checks are made only after a step has failed, so a case that passes costs nothing more.
#include "judge/tool_failure.h"

#include "compiler/output.h"
#include "judge/excerpt.h"
#include "support/text.h"

#include <boost/algorithm/string/erase.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

/// The first words of each tool's fatal error messages.
constexpr std::array<std::string_view, 3> java_complaints{"Error occurred during initialization of VM",
                                                          "Error: Could not create the Java Virtual Machine",
                                                          "# There is insufficient memory for the Java Runtime"};
constexpr std::array<std::string_view, 5> other_complaints{"bwrap: ", "docker: ", "qemu-riscv",
                                                           "LLVM ERROR: out of memory", "Error: Unable to access jar"};

/// A step that was stopped at a limit had started, so no tool is in question.
bool has_failed_by_itself(const ProcessResult& step) {
    return !step.succeeded() && (step.ending == Ending::Exited || step.ending == Ending::Signalled);
}

bool has_complaint(const ProcessResult& step, std::span<const std::string_view> complaints) {
    constexpr std::size_t early_bytes = 4096; // a tool that cannot start says so before the program prints much
    for (const std::string* stream : {&step.errors, &step.output}) {
        for (const std::string_view line : split(std::string_view(*stream).substr(0, early_bytes), '\n')) {
            if (std::ranges::any_of(complaints, [&](std::string_view start) { return line.starts_with(start); })) {
                return true;
            }
        }
    }
    return false;
}

Result blame_tool(std::string_view finding, const ProcessResult& check) {
    return {Verdict::ToolFailure, std::string(finding) + '\n' + excerpt(check.errors + check.output)};
}

/// The first line of a run's messages, without the temporary folder, whose name differs between runs.
std::string opening_line(const ProcessResult& run, const fs::path& code) {
    const std::string& said = run.errors.empty() ? run.output : run.errors;
    return boost::erase_all_copy(said.substr(0, said.find('\n')), code.parent_path().string());
}

std::optional<std::string> code_that_does_nothing(const std::string& target) {
    if (target.empty()) {
        return std::nullopt;
    }
    Diagnostics ignored;
    return compiler::compile_to_text(Source("nothing.sy", "int main() { return 0; }\n"), {"sysy", target}, ignored);
}

} // namespace

bool looks_like_tool_failure(const ProcessResult& step) {
    return has_failed_by_itself(step) &&
           (has_complaint(step, java_complaints) || has_complaint(step, other_complaints));
}

std::optional<Result> failure_to_start(const ProcessResult& step, const fs::path& folder, const TestedCompiler& tested,
                                       const Limits& limits) {
    if (!has_failed_by_itself(step)) {
        return std::nullopt;
    }
    if (tested.confinement.is_active()) {
        if (const ProcessResult check = run_in(folder, ":", tested, limits); !check.succeeded()) {
            return blame_tool("the sandbox cannot start any command", check);
        }
    }
    if (has_complaint(step, java_complaints)) {
        const ProcessResult check = run_in(folder, "java -version", tested, limits);
        if (has_complaint(check, java_complaints)) {
            return blame_tool("Java cannot start; it may need more memory than the limit allows", check);
        }
    }
    return std::nullopt;
}

std::optional<Result> failure_of_machine(const ProcessResult& run, const fs::path& code, const TestedCompiler& tested,
                                         Machine machine) {
    const bool has_only_complained = run.output.empty() && !run.errors.empty();
    if (!has_failed_by_itself(run) || !(has_only_complained || looks_like_tool_failure(run))) {
        return std::nullopt;
    }
    // Without a target, an empty file stands for the program. A working tool may refuse that as it refuses the
    // student's code, so only the complaints that cannot be about the code count.
    const std::optional<std::string> nothing = code_that_does_nothing(machine.target);
    const bool names_code = run.errors.find(code.string()) != std::string::npos;
    if (!nothing && (names_code || !(looks_like_tool_failure(run) || was_not_started(run)))) {
        return std::nullopt;
    }
    Workspace workspace(tested, machine.limits);
    workspace.copy_home(tested.confinement.wrapper + '\n' + machine.runner, std::array{code.filename()});
    const fs::path file = workspace.path() / code.filename();
    write_file(file, nothing.value_or(""));
    machine.measures_cost = false;
    machine.checks_convention = false;
    const std::optional<ProcessResult> check = execute(file, "", machine, lang::Library::Contest, workspace).process;
    if (!check || check->status != run.status || opening_line(*check, file) != opening_line(run, code)) {
        return std::nullopt;
    }
    return blame_tool("the code could not be run, and neither can a program that does nothing", run);
}

} // namespace quadc::judge
