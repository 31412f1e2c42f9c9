// What each case should give. That is its expected file where it has one, and otherwise what quadc makes of it.
#pragma once

#include "courses/buaa/course.h"
#include "judge/cases.h"
#include "judge/execute.h"

#include <deque>
#include <mutex>

namespace quadc::judge {

struct Rules {
    Machine machine;
    std::optional<courses::buaa::CourseStage> stage{}; ///< if the compiler reads testfile.txt, as BUAA's do
};

struct Answer {
    enum class Kind : std::uint8_t {
        Output,     ///< what the compiled program prints, with its status if the case records that
        CourseFile, ///< lexer.txt, parser.txt or symbol.txt
        Errors,     ///< error.txt
        Skipped,
        Unknown, ///< the text says why
    };

    Kind kind = Kind::Unknown;
    std::string text{};
    std::string caution{}; ///< a reason to doubt an answer that quadc supplied
};

/// A program's output and exit status in the form of the case's expected file.
std::string transcript(const Case& test, std::string output, int status);

/// quadc's answer, whatever files lie beside the case.
Answer own_answer(const Case& test, const Rules& rules);

/// Works out each case's answer and quadc's cost once, when first asked. Safe to use from several threads.
class AnswerKey {
public:
    AnswerKey(std::vector<Case> cases, Rules rules)
        : cases_(std::move(cases)), rules_(std::move(rules)), entries_(cases_.size()) {}

    const std::vector<Case>& cases() const { return cases_; }
    const Rules& rules() const { return rules_; }
    const Answer& answer(std::size_t index) const;

    /// The cost of quadc's code at -O2, or 0 if there is none.
    std::uint64_t own_cost(std::size_t index) const;

private:
    struct Entry {
        std::once_flag answered;
        std::once_flag measured;
        Answer answer;
        std::uint64_t own_cost = 0;
    };

    std::vector<Case> cases_;
    Rules rules_;
    mutable std::deque<Entry> entries_;
};

/// The files beside a case that may hold its answer.
std::vector<std::filesystem::path> expected_files(const Case& test);

/// Those, and its program and input.
std::vector<std::filesystem::path> case_files(const Case& test);

} // namespace quadc::judge
