// Compiles and runs many programs in many ways for scripts/campaign. Starting quadc would take longer than most runs.
//
//     campaign_runner LANGUAGE WAY,WAY... FILE...
//
// A way is "check", or a target and a level as in "mips-O2". For each file and way it prints a line with the file, the
// way and the result, between tabs. The result is "passed", "unsuited", "written" where the code must be run outside
// quadc and has been put in FILE.WAY, or else what went wrong. The way "passes" comes last, and its result lists the
// passes that changed the program in any way.
#include "compiler/messages.h"
#include "machines/native.h"
#include "machines/run.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <set>

namespace quadc {
namespace {

namespace fs = std::filesystem;

compiler::Options options_for(const std::string& language, std::string_view way) {
    compiler::Options options{language, std::string(compiler::quads_target)};
    options.verify = true;
    options.check = way == "check";
    if (!options.check) {
        options.target = way.substr(0, way.find('-'));
        options.level = way.back() - '0';
    }
    return options;
}

/// Many programs will be linked into one, whose script cannot tell a name such as `a1` from a register.
void lengthen_names(ir::Module& module) {
    for (ir::Global& global : module.globals) {
        global.name = "user_" + global.name;
    }
    for (ir::Function& function : module.functions) {
        if (!function.is_external() && function.name != "main") {
            function.name = "user_" + function.name;
        }
    }
}

std::string result_of(const fs::path& file, const std::string& language, std::string_view way,
                      std::set<std::string_view>& passes) {
    compiler::Options options = options_for(language, way);
    options.optimiser.observer = [&](const opt::PassRun& run, const ir::Module&) { passes.insert(run.pass); };
    const Source source = Source::load(file);
    Diagnostics diagnostics;
    std::optional<ir::Module> module = compiler::read_program(source, options, diagnostics);
    if (!module) {
        return diagnostics.all().back().kind == &compiler::messages::no_float ? "unsuited"
                                                                              : render(diagnostics, source);
    }
    compiler::optimise(*module, options);
    if (machines::is_native_target(options.target)) {
        lengthen_names(*module);
        write_file(fmt::format("{}.{}", file.string(), way),
                   compiler::generate(std::move(*module), source, options).text);
        return "written";
    }
    const machines::SimulateOptions limits{.max_steps = 100'000'000, .max_output = 1 << 24, .check_convention = true};
    const std::string input = read_file(fs::path(file).replace_extension("in"));
    const machines::Outcome outcome = machines::run_quietly(std::move(*module), source, options, input, {limits});
    if (!outcome.has_exited) {
        return outcome.errors;
    }
    const bool records_status = language.starts_with("sysy") || language.starts_with("minidecaf");
    const std::string status = records_status || outcome.status != 0 ? fmt::format("{}\n", outcome.status) : "";
    return outcome.output + status == read_file(fs::path(file).replace_extension("out")) ? "passed" : "wrong answer";
}

void try_ways(const fs::path& file, const std::string& language, std::string_view ways) {
    std::set<std::string_view> passes;
    for (const std::string_view way : split(ways, ',')) {
        write_file("-", fmt::format("{}\t{}\t", file.string(), way));
        std::string result;
        try {
            result = result_of(file, language, way, passes);
        } catch (const std::exception& error) {
            result = fmt::format("internal error: {}", error.what());
        }
        write_file("-", printable(result.substr(0, result.find('\n'))) + '\n');
    }
    write_file("-", fmt::format("{}\tpasses\t{}\n", file.string(), fmt::join(passes, " ")));
}

/// Each program has a process of its own, so that a crash or an endless pass costs only that program.
void try_in_child(const fs::path& file, const std::string& language, std::string_view ways) {
    constexpr rlim_t most_seconds = 60;
    const pid_t child = fork();
    if (child == 0) {
        const rlimit time{most_seconds, most_seconds};
        setrlimit(RLIMIT_CPU, &time);
        try_ways(file, language, ways);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status)) {
        write_file("-", fmt::format("quadc crashed: {}\n", strsignal(WTERMSIG(status))));
    }
}

} // namespace
} // namespace quadc

int main(int count, char** words) {
    for (int index = 3; index < count; ++index) {
        quadc::try_in_child(words[index], words[1], words[2]);
    }
    return 0;
}
