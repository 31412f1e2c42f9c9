// Compiles and runs many programs in many ways for scripts/campaign. Starting quadc would take longer than most runs.
//
//     campaign_runner LANGUAGE WAY,WAY... FILE...
//
// A way is "check", a target and a level as in "mips-O2", or a target and "-random" for passes in a random order. For
// each file and way it prints a line with the file, the way, the options that repeat it and the result, between tabs.
// The result is "passed", "unsuited", "written" where the code must be run outside quadc and has been put in FILE.WAY,
// or else what went wrong. The way "passes" comes last, and its result lists the passes that changed the program.
//
// A program with no .out file is expected to do what the interpreter does with its unoptimised quadruples.
#include "courses/intermediate.h"
#include "judge/generate/random.h"
#include "machines/native.h"
#include "machines/run.h"
#include "opt/passes.h"
#include "support/files.h"
#include "support/text.h"
#include "target/messages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <set>

namespace quadc {
namespace {

namespace fs = std::filesystem;

/// Most passes find little until a few others have prepared the way, so those are mixed in more often.
std::vector<std::string> random_passes(std::uint64_t seed) {
    judge::generate::Random random(seed);
    std::vector<std::string> names;
    for (int count = random.one_of({3, 20, 60, 60}); count > 0; --count) {
        if (random.chance(35)) {
            names.emplace_back(random.one_of({"simplify", "simplify", "simplify-flow", "rotate", "hoist", "gvn"}));
        } else if (const opt::Pass pass = random.one_of(opt::all_passes()); !pass.is_required()) {
            names.emplace_back(pass.name);
        }
    }
    return names;
}

std::string spelled(const compiler::Options& options) {
    const std::vector<std::string>& passes = options.optimiser.passes;
    return options.check ? "--check"
                         : fmt::format("--verify --target {} -O{}{}{}", options.target, options.level,
                                       passes.empty() ? "" : " --passes ", fmt::join(passes, ","));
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

class Trial {
public:
    Trial(const fs::path& file, std::string language)
        : file_(file), language_(std::move(language)), source_(Source::load(file)),
          input_(read_file(fs::path(file).replace_extension("in"))) {}

    void try_ways(std::string_view ways) {
        for (const std::string_view way : split(ways, ',')) {
            const compiler::Options options = options_for(way);
            write_file("-", fmt::format("{}\t{}\t{}\t", file_.string(), way, spelled(options)));
            std::string result;
            try {
                result = result_of(way, options);
            } catch (const std::exception& error) {
                result = fmt::format("internal error: {}", error.what());
            }
            write_file("-", printable(result.substr(0, result.find('\n'))) + '\n');
        }
        write_file("-", fmt::format("{}\tpasses\t\t{}\n", file_.string(), fmt::join(passes_, " ")));
    }

private:
    compiler::Options options_for(std::string_view way) {
        compiler::Options options{language_, "quads"};
        options.verify = true;
        options.check = way == "check";
        if (!options.check) {
            options.target = way.substr(0, way.find('-'));
            options.level = way.ends_with("random") ? 2 : way.back() - '0';
        }
        if (way.ends_with("random")) {
            options.optimiser.passes = random_passes(std::hash<std::string_view>()(source_.text()) + way.size());
        }
        options.optimiser.observer = [&](const opt::PassRun& run, const ir::Module&) { passes_.insert(run.pass); };
        return options;
    }

    machines::Outcome run(ir::Module module, const compiler::Options& options, std::uint64_t max_steps) const {
        const machines::SimulateOptions limits{.max_steps = max_steps, .max_output = 1 << 24, .check_convention = true};
        return machines::run_quietly(std::move(module), source_, options, input_, {limits});
    }

    std::string as_expected_file(const machines::Outcome& outcome) const {
        const bool records_status =
            language_.starts_with("sysy") || language_.starts_with("minidecaf") || language_ == "pku";
        return outcome.output + (records_status || outcome.status != 0 ? fmt::format("{}\n", outcome.status) : "");
    }

    /// Makes the .out file if there is none and the program ends, and otherwise records how the program stops.
    void find_expectation(const ir::Module& unoptimised) {
        if (stopped_ || fs::exists(expected_file())) {
            return;
        }
        machines::Outcome outcome = run(unoptimised, {language_, "quads"}, steps_before_endless);
        if (outcome.has_exited) {
            write_file(expected_file(), as_expected_file(outcome));
        } else {
            stopped_ = std::move(outcome);
        }
    }

    std::string result_of(std::string_view way, const compiler::Options& options) {
        Diagnostics diagnostics;
        std::optional<ir::Module> module = compiler::read_program(source_, options, diagnostics);
        if (!module) {
            const bool needs_float = diagnostics.all().back().kind == &target::messages::no_float;
            return needs_float ? "unsuited" : render(diagnostics, source_);
        }
        find_expectation(*module);
        module = compiler::optimise(std::move(*module), options);
        if (stopped_) {
            return options.target == "quads" ? compare_stop(run(*module, options, steps_before_endless)) : "unsuited";
        }
        if (machines::is_native_target(options.target)) {
            lengthen_names(*module);
            write_file(fmt::format("{}.{}", file_.string(), way),
                       compiler::generate(std::move(*module), source_, options).text);
            return "written";
        }
        const machines::Outcome outcome = run(std::move(*module), options, 100'000'000);
        if (!outcome.has_exited) {
            return outcome.errors;
        }
        return as_expected_file(outcome) == read_file(expected_file()) ? "passed" : "wrong answer";
    }

    /// A division whose result is not needed may be deleted, so the program may go on past a division by zero. But it
    /// must never stop earlier than it did, and a program that never ends must stay so.
    std::string compare_stop(const machines::Outcome& outcome) const {
        if (stopped_->errors.find("division by zero") != std::string::npos) {
            return outcome.output.starts_with(stopped_->output) ? "passed" : "output before a trap is lost";
        }
        if (outcome.has_exited) {
            return "a program that never ends has ended";
        }
        return outcome.output == stopped_->output ? "passed" : "wrong output from a program that never ends";
    }

    fs::path expected_file() const { return fs::path(file_).replace_extension("out"); }

    static constexpr std::uint64_t steps_before_endless = 1'000'000;

    const fs::path file_;
    const std::string language_;
    const Source source_;
    const std::string input_;
    std::optional<machines::Outcome> stopped_; ///< of the unoptimised program, if it traps or never ends
    std::set<std::string_view> passes_;
};

/// Tries the files from `*next` on, and counts there how far it has come.
[[noreturn]] void try_files(std::span<char*> files, std::size_t* next, const char* language, const char* ways) {
    constexpr itimerval most_time{.it_interval = {}, .it_value = {.tv_sec = 60, .tv_usec = 0}};
    for (; *next < files.size(); ++*next) {
        setitimer(ITIMER_PROF, &most_time, nullptr);
        Trial(files[*next], language).try_ways(ways);
    }
    _exit(0);
}

/// The work is done in a child process, so that a crash or an endless pass costs only one program.
void try_in_children(std::span<char*> files, const char* language, const char* ways) {
    auto* const next = static_cast<std::size_t*>(
        mmap(nullptr, sizeof(std::size_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    for (; *next < files.size(); ++*next) {
        const pid_t child = fork();
        if (child == 0) {
            try_files(files, next, language, ways);
        }
        int status = 0;
        waitpid(child, &status, 0);
        if (WIFSIGNALED(status)) {
            write_file("-", fmt::format("quadc crashed: {}\n", strsignal(WTERMSIG(status))));
        }
    }
}

} // namespace
} // namespace quadc

int main(int count, char** words) {
    if (count < 3) {
        return 2;
    }
    quadc::courses::add_intermediate_codes();
    quadc::try_in_children(std::span(words, count).subspan(3), words[1], words[2]);
    return 0;
}
