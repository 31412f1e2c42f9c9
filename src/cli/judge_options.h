// Reads the options of `quadc judge`. Each function throws UsageError if they are wrong or contradict each other.
#pragma once

#include "cli/command.h"
#include "judge/grading/classroom.h"

namespace quadc::cli {

void check_judge_call(const Arguments& arguments);

judge::Rules judging_rules(const Arguments& arguments);

/// The value of --compiler. If it has no {input}, the arguments that the course passes to a compiler are added.
std::string compiler_command(const Arguments& arguments, const judge::Rules& rules);

judge::Shard chosen_shard(const Arguments& arguments);

/// Every case in the folder of tests.
std::vector<judge::Case> all_cases(const Arguments& arguments, const judge::Rules& rules);

/// The cases that --only and --shard select, with the weights from --case-weights.
std::vector<judge::Case> chosen_cases(const Arguments& arguments, std::vector<judge::Case> cases);

/// The body of reproduce.sh. It repeats the options that affect a verdict, but not those that select cases or name
/// outputs. It passes each of the `hidden` paths to --hide.
std::string reproducing_script(const Arguments& arguments, std::span<const std::filesystem::path> hidden = {});

} // namespace quadc::cli
