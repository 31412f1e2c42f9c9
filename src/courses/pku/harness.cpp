// The harness's three modes are the course's stages. Every answer is code, which is judged only by what it prints.
#include "courses/pku/harness.h"

#include "compiler/compile.h"
#include "compiler/front_end.h"
#include "courses/expected.h"
#include "courses/pku/levels.h"
#include "support/difference.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::courses::pku {
namespace {

constexpr std::string_view language = "pku";
constexpr Message above_level{"this is {}, which the course adds at level {}"};

Description describe_course() {
    constexpr std::string_view file = "output.S"; // in every mode
    return {
        .name = "pku",
        .language = language,
        .suffixes = ".c .sy",
        .stages = {{.name = "koopa",
                    .file = file,
                    .target = "koopa",
                    .arguments = "-koopa {input} -o {output}",
                    .flag = "-koopa"},
                   {.name = "riscv",
                    .file = file,
                    .target = "riscv32",
                    .arguments = "-riscv {input} -o {output}",
                    .flag = "-riscv"},
                   {.name = "perf",
                    .file = file,
                    .target = "riscv32",
                    .arguments = "-perf {input} -o {output}",
                    .flag = "-perf"}},
        .usual_stage = "koopa",
        .records_status = true,
        .stack_mebibytes = 8,
        .settings = {{"level", "N", "for pku, take only the programs that need no level above this one, from 1 to 9"}},
        .examples = {"quadc course pku -koopa hello.c -o hello.koopa", "quadc course pku -riscv hello.c -o hello.S"},
    };
}

int chosen_level(const Task& task) {
    const auto setting = task.settings.find("level");
    return setting == task.settings.end() ? last_level : level_named(setting->second);
}

/// What the program needs beyond the chosen level, if anything. A syntax error is left for the compiler to report.
std::optional<Need> need_beyond_level(const Source& source, const Task& task) {
    if (chosen_level(task) == last_level) {
        return std::nullopt;
    }
    Diagnostics diagnostics;
    const auto program = compiler::parse(source, {std::string(language), "koopa"}, diagnostics);
    const Need need = program && !diagnostics.has_errors() ? level_needed(program->tree) : Need();
    return need.level > chosen_level(task) ? std::optional(need) : std::nullopt;
}

/// The course's library has the timers under their names in SysY, and not under those of the contest's library.
void rename_timers(ir::Module& module) {
    for (ir::Function& function : module.functions) {
        if (function.routine() == ir::Routine::StartTime) {
            function.name = "starttime";
        } else if (function.routine() == ir::Routine::StopTime) {
            function.name = "stoptime";
        }
    }
}

std::optional<std::string> compile_for_harness(const Source& source, const compiler::Options& options,
                                               Diagnostics& diagnostics) {
    std::optional<ir::Module> module = compiler::read_program(source, options, diagnostics);
    if (!module) {
        return std::nullopt;
    }
    module = compiler::optimise(std::move(*module), options);
    if (options.target != "koopa") {
        rename_timers(*module);
    }
    return compiler::generate(std::move(*module), source, options).text;
}

/// An expected file may have been saved with CRLF line ends.
std::string_view without_return(std::string_view line) {
    return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

class Peking : public Course {
public:
    Peking() : Course(describe_course()) {}

    void check(const Task& task) const override { chosen_level(task); }

    int perform(const Call& call) const override {
        if (call.task.stage == nullptr || !call.input) {
            throw UsageError("name a mode and a program, as in: quadc course pku -koopa hello.c -o hello.koopa");
        }
        const bool is_koopa = lower_case(call.input->extension().string()) == ".koopa";
        const compiler::Options options{.language = std::string(is_koopa ? "koopa" : language),
                                        .target = std::string(call.task.stage->target),
                                        .level = call.level.value_or(call.task.stage->name == "perf" ? 2 : 0),
                                        .parser = call.parser};
        const std::filesystem::path output = call.output.value_or(standard_output);
        call.check_output(output, compiler::suffix_of(options.target));

        const Source source = Source::load(*call.input);
        Diagnostics diagnostics;
        if (const std::optional<Need> need = is_koopa ? std::nullopt : need_beyond_level(source, call.task)) {
            diagnostics.error(need->range, above_level, need->feature, need->level);
        }
        const std::optional<std::string> code = compile_for_harness(source, options, diagnostics);
        report(diagnostics, source);
        if (!code) {
            return exit_status::bad_input;
        }
        write_file(output, *code);
        return exit_status::success;
    }

    std::optional<Answer> stored_answer(const std::filesystem::path& program, const Task& task) const override {
        const std::optional<Need> need =
            chosen_level(task) < last_level ? need_beyond_level(Source::load(program), task) : std::nullopt;
        if (need) {
            return Answer{Answer::Kind::Skipped,
                          fmt::format("it has {}, which needs level {}", need->feature, need->level)};
        }
        return plain_answer(program, task);
    }

    /// The harness ignores white space only at the end of the output, so a space at the end of a line counts.
    std::optional<Mismatch> compare(const Answer& expected, std::string_view got, const Source& /*program*/,
                                    const Task& /*task*/) const override {
        if (std::optional<Mismatch> mismatch = first_difference(expected.text, got)) {
            return mismatch;
        }
        const std::string plain = without_editor_marks(expected.text);
        const std::vector<std::string_view> wanted = split(plain, '\n');
        const std::vector<std::string_view> given = split(got, '\n');
        const std::size_t status_line = significant_lines(got).size() - 1;
        for (std::size_t line = 0; line < std::min({status_line, wanted.size(), given.size()}); ++line) {
            if (without_return(wanted[line]) != without_return(given[line])) {
                return Mismatch{
                    fmt::format("line {} differs only in the blanks at its end, which this course counts\n", line + 1)};
            }
        }
        return std::nullopt;
    }
};

} // namespace

std::unique_ptr<Course> course() {
    return std::make_unique<Peking>();
}

} // namespace quadc::courses::pku
