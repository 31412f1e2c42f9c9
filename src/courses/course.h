// What quadc knows of one course. `quadc course` and the judge use this interface alone, and name no course.
//
// To add a course, make a folder beside this file, derive a class from Course in it, and add a row to table.cpp.
// The class gives its constructor a Description, which is plain data:
//
//   - the name that `quadc course NAME` and `judge --course NAME` take, and the course's language;
//   - its stages. A stage is one assignment. It says how the course's harness calls a student's compiler, where the
//     compiler leaves its answer, and on which target that answer is run if it is code.
//
// It must define `perform`, which is `quadc course NAME`. The other functions serve the judge, and their defaults suit
// a course whose tests are NAME.sy, NAME.in and NAME.out and whose answers are all code. For each test the judge
//
//   1. finds its files with `test_files`;
//   2. takes the expected answer from `stored_answer`, or else from `reference_answer`, or else by running the program;
//   3. calls the student's compiler as the stage says;
//   4. runs the code if the answer is of the kind Output, and passes what it prints through `program_output`;
//   5. asks `compare` whether the result is right.
//
// The judge calls these functions from several threads at once.
#pragma once

#include "compiler/options.h"
#include "support/diagnostics.h"

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace quadc::courses {

/// Stands for standard output where the name of a file is expected.
constexpr std::string_view standard_output = "-";

struct Stage {
    std::string_view name;        ///< as `--stage` takes it
    std::string_view file;        ///< where the compiler leaves its answer, in its working folder, or standard_output
    std::string_view target{};    ///< the target that runs the answer, if that is code
    std::string_view machine{};   ///< the simulator that the course runs it on, if there are several: "mars", "spim"
    std::string_view arguments{}; ///< follow a `--compiler` that has no {input}, as in "-koopa {input} -o {output}"
    std::string_view flag{};      ///< the harness's own spelling of `--stage NAME`, as in "-koopa"
    std::string_view language{};  ///< of the programs that this stage reads, if that is not the course's
    std::string_view suffixes{};  ///< of those programs, if they are not the course's
};

/// An option of the course's own. `quadc course` and `quadc judge` both take it.
struct Setting {
    std::string_view name;  ///< without dashes
    std::string_view value; ///< what --help calls its value
    std::string_view help;
};

struct Description {
    std::string name;
    std::string_view language; ///< as `--lang` takes it
    std::string_view suffixes; ///< of the tests' programs, with spaces between
    std::vector<Stage> stages;
    std::string_view usual_stage;                ///< the one that the judge takes without `--stage`
    std::string_view source_file{};              ///< the name that the harness gives every program, if it has one
    std::string_view error_file{};               ///< where a compiler lists errors, if that is not the stage's file
    std::vector<std::string_view> other_files{}; ///< the other fixed names of inputs and expected files
    bool records_status = false;                 ///< the exit status is the last line of an expected output
    int weights = 0;                             ///< as `--weights` takes them, if the course has its own
    int stack_mebibytes = 0;                     ///< the stack of a RISC-V program, if the course limits it
    std::vector<Setting> settings{};
    std::vector<std::string_view> examples{}; ///< whole command lines, for `quadc course --help`
};

/// What the user has chosen within a course.
struct Task {
    /// Null in `perform` without `--stage`. Null in `stored_answer` without `--course`; the program is then run.
    const Stage* stage = nullptr;
    std::map<std::string, std::string, std::less<>> settings{}; ///< those that were given, by name

    bool runs_code() const { return stage == nullptr || !stage->target.empty(); }
};

/// One call of `quadc course NAME`.
struct Call {
    Task task;
    std::optional<std::filesystem::path> input{};  ///< the file after the course's name
    std::optional<std::filesystem::path> output{}; ///< the value of -o
    std::optional<int> level{};                    ///< the value of -O
    compiler::ParserKind parser;

    /// Call this before any work, for each file that may be written or removed. It throws UsageError if that would
    /// destroy the input or a source file. `suffix` is a usual one for the new contents, such as ".s", or empty.
    std::function<void(const std::filesystem::path& file, std::string_view suffix)> check_output;
};

/// The files of one test. Only the program needs to exist.
struct TestFiles {
    std::filesystem::path name; ///< the program without its suffix, or the folder if the test has one to itself
    std::filesystem::path input;
    std::vector<std::filesystem::path> expected; ///< all that `stored_answer` may read; the program's output is first
};

/// One input for a program, and what it must print.
struct Run {
    std::string input;
    std::string output;
};

/// What a student's compiler should produce for one test.
struct Answer {
    enum class Kind : std::uint8_t {
        Output,    ///< code that prints the text
        Text,      ///< the text itself, such as a list of tokens
        Errors,    ///< a list of errors; the compiler may then exit with any status
        Rejection, ///< no code at all, because the program is not valid
        Skipped,   ///< the test does not apply; the text says why
        Unknown,   ///< the answer cannot be worked out; the text says why
    };

    Kind kind = Kind::Unknown;
    std::string text{};      ///< only `compare` reads it, so it may list several answers that are all accepted
    std::string_view file{}; ///< where the compiler leaves it, if that is not the stage's file
    std::string caution{};   ///< a reason to doubt the answer, which is shown with a failure
};

/// How a student's result is wrong.
struct Mismatch {
    std::string detail; ///< whole lines that are safe to show
    double credit = 0;  ///< the partial credit, from 0 to 1
};

class Course {
public:
    explicit Course(Description description) : description_(std::move(description)) {}
    virtual ~Course() = default;

    const Description& description() const { return description_; }

    /// Throws UsageError if the course has no such stage.
    const Stage& stage(std::string_view name) const;

    /// Does what the course's harness expects of a student's compiler, and returns the exit status.
    virtual int perform(const Call& call) const = 0;

    /// Throws UsageError if a setting has a wrong value.
    virtual void check(const Task& /*task*/) const {}

    /// By default `plain_test_files`.
    virtual TestFiles test_files(const std::filesystem::path& program) const;

    /// For a layout that lists a program's runs in one file. Each run is then a case of its own.
    virtual std::vector<Run> stored_runs(const std::filesystem::path& /*program*/) const { return {}; }

    /// Changes a program's quadruples, if the stage gives it another meaning than its language does.
    virtual void adapt(ir::Module& /*quads*/, const Task& /*task*/) const {}

    /// The answer in the test's own files, if they hold one. By default `plain_answer`.
    virtual std::optional<Answer> stored_answer(const std::filesystem::path& program, const Task& task) const;

    /// quadc's answer. Returns nothing if that is the program's output, which the judge computes. The diagnostics
    /// are shown after the text of an Unknown answer.
    virtual std::optional<Answer> reference_answer(const Source& /*program*/, const Task& /*task*/,
                                                   Diagnostics& /*diagnostics*/) const {
        return std::nullopt;
    }

    /// The part of a program's output that the course compares: without prompts, for instance.
    virtual std::string program_output(std::string printed, const Task& /*task*/) const { return printed; }

    /// Returns nothing if the result is right. By default `first_difference` decides.
    virtual std::optional<Mismatch> compare(const Answer& expected, std::string_view got, const Source& program,
                                            const Task& task) const;

private:
    Description description_;
};

/// NAME.in and NAME.out, beside the program.
TestFiles plain_test_files(const std::filesystem::path& program);

/// The text of NAME.out, if that exists and the task is to run the program.
std::optional<Answer> plain_answer(const std::filesystem::path& program, const Task& task);

} // namespace quadc::courses
