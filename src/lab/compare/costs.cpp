// Time and memory are taken from text to syntax tree, with no log. Steps and depth come from a second, logged parse.
#include "lab/compare/costs.h"

#include "lab/parse/languages.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/parse.h"

#include <fmt/format.h>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ctime>
#include <set>

namespace quadc::lab::compare {
namespace {

using WhichReader = syntax::Reader BothParsers::*;

void parse_all(const std::vector<Input>& inputs, WhichReader reader) {
    for (const Input& input : inputs) {
        Diagnostics ignored;
        syntax::parse(input.source, input.parsers->dialect, input.parsers->*reader, ignored);
    }
}

/// The peak resident size of a copy of quadc that parses the inputs. A process's peak never falls, hence the copy.
double peak_kibibytes(const std::vector<Input>& inputs, WhichReader reader) {
    const pid_t child = fork();
    if (child == 0) {
        parse_all(inputs, reader);
        _exit(0);
    }
    rusage usage{};
    if (child < 0 || wait4(child, nullptr, 0, &usage) < 0) {
        throw UsageError("cannot start a process in which to measure memory");
    }
#ifdef __APPLE__
    return static_cast<double>(usage.ru_maxrss) / 1024;
#else
    return static_cast<double>(usage.ru_maxrss);
#endif
}

/// The best of a few runs, in processor time.
double seconds_to_parse(const std::vector<Input>& inputs, WhichReader reader) {
    constexpr int runs = 3;
    std::clock_t best = std::numeric_limits<std::clock_t>::max();
    for (int run = 0; run < runs; ++run) {
        const std::clock_t start = std::clock();
        parse_all(inputs, reader);
        best = std::min(best, std::clock() - start);
    }
    return static_cast<double>(std::max<std::clock_t>(best, 1)) / CLOCKS_PER_SEC;
}

struct Work {
    std::size_t tokens = 0;
    std::size_t rules = 0; ///< reductions, or calls
    int deepest = 0;       ///< symbols on the stack, or calls
};

Work work_to_parse(const std::vector<Input>& inputs, WhichReader reader) {
    Work work;
    int depth = 0;
    const auto count_rule = [&](bool is_rule, int growth) {
        work.rules += is_rule ? 1 : 0;
        depth += growth;
        work.deepest = std::max(work.deepest, depth);
    };
    const auto on_step = [&](const syntax::ParseStep& step) {
        work.tokens += step.kind == syntax::ParseStep::Kind::Shift ? 1 : 0;
        if (reader == &BothParsers::generated) {
            count_rule(step.kind == syntax::ParseStep::Kind::Reduce, 1 - step.count);
        }
    };
    const auto on_call = [&](const syntax::CallStep& call) {
        count_rule(!call.is_return(), call.is_return() ? -1 : 1);
    };
    for (const Input& input : inputs) {
        Diagnostics ignored;
        const auto on_start = [&, before = work] {
            work = before;
            depth = 0;
        };
        syntax::ParseLog log({on_step, on_call, on_start});
        syntax::parse(input.source, input.parsers->dialect, input.parsers->*reader, ignored, &log);
    }
    return work;
}

/// The lines that are neither blank nor only a comment, in the files that serve the inputs' grammars. Those are in the
/// given folder, or else beside each grammar.
std::size_t lines_written(const std::vector<Input>& inputs, const std::filesystem::path& folder = {}) {
    std::set<std::filesystem::path> scanners;
    for (const Input& input : inputs) {
        scanners.insert(std::filesystem::absolute(grammar::scanner_file(input.parsers->dialect)));
    }
    std::set<std::filesystem::path> files;
    for (const std::filesystem::path& scanner : scanners) {
        for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? scanner.parent_path() : folder)) {
            const std::string name = entry.path().filename();
            if (scanner.stem() == name.substr(0, name.find_first_of("._"))) {
                files.insert(entry);
            }
        }
    }
    std::size_t count = 0;
    for (const std::filesystem::path& file : files) {
        const std::string text = read_file(file);
        for (const std::string_view line : split(text, '\n')) {
            const std::string_view code = trimmed(line);
            count += code.empty() || code.starts_with("//") || code.starts_with("/*") || code.starts_with('*') ? 0 : 1;
        }
    }
    return count;
}

} // namespace

std::string describe_costs(const std::vector<Input>& inputs) {
    constexpr std::array<WhichReader, 2> readers{&BothParsers::generated, &BothParsers::handwritten};
    const auto row = [](std::string_view name, const auto& generated, const auto& handwritten) {
        return fmt::format("{:<28}{:>12}{:>14}\n", name, generated, handwritten);
    };
    const auto decimal = [](double value) { return fmt::format("{:.2f}", value); };
    double megabytes = 0;
    for (const Input& input : inputs) {
        megabytes += static_cast<double>(input.source.text().size()) / 1e6;
    }
    // Memory comes first, before anything is freed that a parse could use again unseen.
    const double idle = peak_kibibytes({}, readers[0]);
    const std::array memory{peak_kibibytes(inputs, readers[0]) - idle, peak_kibibytes(inputs, readers[1]) - idle};
    const std::array seconds{seconds_to_parse(inputs, readers[0]), seconds_to_parse(inputs, readers[1])};
    const std::array work{work_to_parse(inputs, readers[0]), work_to_parse(inputs, readers[1])};
    return row("", "generated", "hand-written") +
           row("time, ms", decimal(seconds[0] * 1000), decimal(seconds[1] * 1000)) +
           row("speed, MB/s", decimal(megabytes / seconds[0]), decimal(megabytes / seconds[1])) +
           row("peak memory, KiB", memory[0], memory[1]) +
           row("steps: shifts, matches", work[0].tokens, work[1].tokens) +
           row("steps: reductions, calls", work[0].rules, work[1].rules) +
           row("greatest stack depth", work[0].deepest, work[1].deepest) +
           row("lines of source", lines_written(inputs),
               lines_written(inputs, resource_path("include/syntax/handwritten")));
}

} // namespace quadc::lab::compare
