// The defaults: the plain layout of tests, and comparison by lines.
#include "courses/course.h"

#include "courses/expected.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::courses {

const Stage& Course::stage(std::string_view name) const {
    const auto found = std::ranges::find(description_.stages, name, &Stage::name);
    if (found == description_.stages.end()) {
        throw UsageError(fmt::format("the course {} has no stage '{}'; it has {}", description_.name, name,
                                     joined(description_.stages, ", ", &Stage::name)));
    }
    return *found;
}

TestFiles Course::test_files(const std::filesystem::path& program) const {
    return plain_test_files(program);
}

std::optional<Answer> Course::stored_answer(const std::filesystem::path& program, const Task& task) const {
    return plain_answer(program, task);
}

std::optional<Mismatch> Course::compare(const Answer& expected, std::string_view got, const Source& /*program*/,
                                        const Task& /*task*/) const {
    return first_difference(expected.text, got);
}

TestFiles plain_test_files(const std::filesystem::path& program) {
    const auto with_suffix = [&](const char* suffix) {
        return std::filesystem::path(program).replace_extension(suffix);
    };
    return {with_suffix(""), with_suffix("in"), {with_suffix("out")}};
}

std::optional<Answer> plain_answer(const std::filesystem::path& program, const Task& task) {
    const std::optional<std::string> output =
        task.runs_code() ? read_expected(plain_test_files(program).expected.front()) : std::nullopt;
    return output ? std::optional(Answer{Answer::Kind::Output, *output}) : std::nullopt;
}

} // namespace quadc::courses
