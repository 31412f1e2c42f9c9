// Builds and judges every submission of a class. One that is done is not judged again unless it, the tests or the
// rules have changed, so a run can be interrupted, repeated or split among computers.
#pragma once

#include "judge/answers.h"
#include "judge/record.h"

#include <functional>

namespace quadc::judge {

/// One of `count` equal shares of a list, numbered from 1.
struct Shard {
    std::size_t number = 1;
    std::size_t count = 1;

    bool holds(std::size_t index) const { return index % count == number - 1; }
};

struct Classroom {
    std::filesystem::path submissions;
    std::filesystem::path results; ///< gets feedback/NAME.txt, records/NAME.json, failures/NAME/ and grades.csv
    std::string build;             ///< may be empty
    double build_seconds = 0;
    std::string compiler;
    Confinement confinement{};
    std::vector<std::string> exposed{}; ///< the paths that the teacher has added to the sandbox
    Shard shard;
    std::string student{}; ///< the one submission to judge, if not all
    std::string script{};  ///< see KeepOptions; it may also use $student. Empty to keep no failures
    std::size_t threads = 1;
};

struct ClassFiles {
    std::vector<std::filesystem::path> submissions;
    std::vector<std::filesystem::path> results;
};

/// What `judge_class` reads and may write.
ClassFiles class_files(const Classroom& classroom);

/// Calls `say` with a line for each submission of the shard, and returns their records. The table that it writes also
/// holds the other shards' submissions, as far as their records are among the results.
std::vector<Record> judge_class(const Classroom& classroom, const AnswerKey& key,
                                const std::function<void(std::string_view)>& say);

} // namespace quadc::judge
