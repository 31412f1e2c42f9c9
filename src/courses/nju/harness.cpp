// The course calls a compiler as `parser FILE` in labs 1 and 2, and as `parser FILE OUTPUT` in the others.
#include "courses/nju/harness.h"

#include "courses/expected.h"
#include "courses/nju/code.h"
#include "courses/nju/errors.h"
#include "courses/nju/layout.h"
#include "courses/nju/marking.h"
#include "courses/nju/scheme.h"
#include "courses/nju/tree.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"

#include <boost/algorithm/string/erase.hpp>
#include <fmt/format.h>

namespace quadc::courses::nju {
namespace {

constexpr std::string_view refusal = "Cannot translate";

Description describe_labs() {
    constexpr std::string_view two_files = "{input} {output}";
    return {.name = "nju",
            .language = "cmm",
            .suffixes = ".cmm",
            .stages =
                {{.name = "parser", .file = standard_output, .arguments = "{input}"},
                 {.name = "semantic", .file = standard_output, .arguments = "{input}"},
                 {.name = "ir", .file = "translated.ir", .target = "irsim", .arguments = two_files},
                 {.name = "mips", .file = "translated.s", .target = "mips", .machine = "spim", .arguments = two_files},
                 {.name = "optimise",
                  .file = "optimised.ir",
                  .target = "irsim",
                  .arguments = two_files,
                  .language = "irsim",
                  .suffixes = ".ir"}},
            .usual_stage = "ir",
            .settings = {{"without", "LIST", "for nju, the optional requirements to turn off, such as 1.1,2.3"}},
            .examples = {"quadc course nju --stage semantic --without 2.1,2.3 test.cmm",
                         "quadc course nju --stage ir test.cmm -o test.ir"}};
}

Without without_in(const Task& task) {
    const auto found = task.settings.find("without");
    return found == task.settings.end() ? Without() : read_without(found->second);
}

class Labs : public Course {
public:
    Labs() : Course(describe_labs()) {}

    void check(const Task& task) const override { without_in(task); }

    int perform(const Call& call) const override {
        if (call.task.stage == nullptr || !call.input) {
            throw UsageError(fmt::format("the course nju needs a file, and --stage with one of {}",
                                         joined(description().stages, ", ", &Stage::name)));
        }
        if (call.parser == compiler::ParserKind::Handwritten) {
            throw UsageError("cmm has no hand-written parser");
        }
        const int lab = lab_of(call.task);
        const std::filesystem::path output = call.output.value_or(standard_output);
        call.check_output(output, lab <= 2 ? "" : lab == 4 ? ".s" : ".ir");
        const Source source = Source::load(*call.input);
        if (lab > 2) {
            return write_code(source, call, output);
        }
        const std::vector<Error> errors = errors_of_lab(source, call.task);
        write_file(output, errors.empty() && lab == 1 ? print_tree(source, without_in(call.task))
                                                      : print_errors(errors, source));
        return exit_status::success;
    }

    TestFiles test_files(const std::filesystem::path& program) const override {
        TestFiles files = plain_test_files(program);
        files.expected = expected_files(program);
        return files;
    }

    std::vector<Run> stored_runs(const std::filesystem::path& program) const override { return runs_in_json(program); }

    std::optional<Answer> stored_answer(const std::filesystem::path& program, const Task& task) const override {
        const int lab = lab_of(task);
        if (std::optional<std::string> reason = reason_to_skip(program, lab, without_in(task))) {
            return Answer{Answer::Kind::Skipped, std::move(*reason)};
        }
        if (lab <= 2) {
            return stored_tree_or_errors(program, lab);
        }
        if (lab < 5 && std::filesystem::is_regular_file(program)) {
            if (std::optional<Answer> answer = answer_if_refused(Source::load(program), task)) {
                return answer;
            }
        }
        return plain_answer(program, task);
    }

    std::optional<Answer> reference_answer(const Source& program, const Task& task, Diagnostics&) const override {
        const int lab = lab_of(task);
        if (lab > 2) {
            return lab < 5 ? answer_if_refused(program, task) : std::nullopt;
        }
        const std::vector<Error> errors = errors_of_lab(program, task);
        if (errors.empty() && lab == 1) {
            return Answer{Answer::Kind::Text, print_tree(program, without_in(task))};
        }
        return Answer{Answer::Kind::Errors, marking_scheme(errors, program, lab, without_in(task))};
    }

    void adapt(ir::Module& quads, const Task& task) const override {
        if (lab_of(task) == 3) {
            round_divisions_down(quads);
        }
    }

    std::string program_output(std::string printed, const Task&) const override {
        return boost::erase_all_copy(printed, prompt);
    }

    std::optional<Mismatch> compare(const Answer& expected, std::string_view got, const Source& program,
                                    const Task& task) const override {
        if (expected.kind != Answer::Kind::Errors) {
            return first_difference(expected.text, got);
        }
        if (lab_of(task) <= 2) {
            return mark_errors(expected.text, got, program);
        }
        if (got.find(refusal) == std::string_view::npos) {
            return Mismatch{fmt::format("the compiler should print '{}', because {}\n", refusal, expected.text)};
        }
        return std::nullopt;
    }

private:
    /// Without a stage, the judge only runs the programs, as lab 4 does.
    int lab_of(const Task& task) const {
        return task.stage == nullptr ? 4 : static_cast<int>(task.stage - description().stages.data()) + 1;
    }

    std::vector<Error> errors_of_lab(const Source& source, const Task& task) const {
        return lab_of(task) == 1 ? syntax_errors(source, without_in(task)) : all_errors(source, without_in(task));
    }

    std::optional<Answer> answer_if_refused(const Source& program, const Task& task) const {
        const std::optional<std::string> reason = reason_not_to_translate(program, without_in(task));
        if (!reason) {
            return std::nullopt;
        }
        return lab_of(task) == 3 ? Answer{Answer::Kind::Errors, *reason, standard_output}
                                 : Answer{Answer::Kind::Skipped, *reason};
    }

    int write_code(const Source& source, const Call& call, const std::filesystem::path& output) const {
        const int lab = lab_of(call.task);
        if (const auto reason = lab < 5 ? reason_not_to_translate(source, without_in(call.task)) : std::nullopt) {
            write_file(standard_output, fmt::format("{}: {}.\n", refusal, *reason));
            return exit_status::success;
        }
        // SPIM has little room for code, and lab 4 does not count instructions.
        const int level = call.level.value_or(lab == 4 ? 1 : 2);
        Diagnostics diagnostics;
        const auto make_code = lab == 3 ? three_address_code : lab == 4 ? mips_code : optimised_code;
        const std::optional<std::string> code = make_code(source, level, diagnostics);
        report(diagnostics, source);
        if (!code) {
            return exit_status::bad_input;
        }
        write_file(output, *code);
        return exit_status::success;
    }
};

} // namespace

std::unique_ptr<Course> course() {
    return std::make_unique<Labs>();
}

} // namespace quadc::courses::nju
