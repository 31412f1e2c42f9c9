// The expected answer for each case. It comes from the case's expected file, or else quadc computes it.
#pragma once

#include "judge/cases.h"
#include "judge/execute.h"

#include <deque>
#include <mutex>

namespace quadc::judge {

using courses::Answer;

struct Rules {
    Machine machine;
    const courses::Course* course = nullptr; ///< whose harness the judge follows, if any
    courses::Task task{};                    ///< has a stage if there is a course
    bool locates_faults = true;              ///< whether to find the code that printed a wrong line
};

/// A program's output and exit status in the form of the case's expected file.
std::string transcript(const Case& test, std::string output, int status);

/// The answer that quadc computes. The case's expected files are not read.
Answer reference_answer(const Case& test, const Rules& rules);

/// Works out each case's answer and quadc's cost once, when first asked. Safe to use from several threads.
class AnswerKey {
public:
    AnswerKey(std::vector<Case> cases, Rules rules)
        : cases_(std::move(cases)), rules_(std::move(rules)), entries_(cases_.size()) {}

    const std::vector<Case>& cases() const { return cases_; }
    const Rules& rules() const { return rules_; }
    const Answer& answer(std::size_t index) const;

    /// An explanation if the case has no input although its program needs some, and otherwise an empty string.
    const std::string& missing_input(std::size_t index) const;

    /// The cost of quadc's code at -O2, or 0 if there is none.
    double reference_cost(std::size_t index) const;

    /// Whether that cost is so far below the cost at -O0 that the optimiser must have removed the program's work.
    bool folds_away(std::size_t index) const;

private:
    struct Entry {
        std::once_flag answered;
        std::once_flag measured;
        Answer answer;
        double reference_cost = 0;
        std::once_flag compared;
        bool folds_away = false;
        std::once_flag input_checked;
        std::string missing_input;
    };

    std::vector<Case> cases_;
    Rules rules_;
    mutable std::deque<Entry> entries_;
};

/// A case's program, its input and the files that may hold its answer.
std::vector<std::filesystem::path> case_files(const Case& test);

} // namespace quadc::judge
