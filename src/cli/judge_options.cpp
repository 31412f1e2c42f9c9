// A course supplies the defaults for the language, the target, the simulator and the weights of the cost.
#include "cli/judge_options.h"

#include "cli/course_options.h"
#include "courses/table.h"
#include "judge/grading/weights.h"
#include "judge/shell.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace quadc::cli {
namespace {

void refuse_without(const Arguments& arguments, std::string_view needed,
                    std::initializer_list<std::string_view> options) {
    for (const std::string_view option : options) {
        if (arguments.has(option) && !arguments.has(needed)) {
            throw UsageError(fmt::format("--{} needs --{}", option, needed));
        }
    }
}

/// Without --stage, the usual stage of the course, or else the first that makes code for --target.
const courses::Stage& implied_stage(const courses::Course& course, std::string_view target) {
    const courses::Stage& usual = course.stage(course.description().usual_stage);
    const std::vector<courses::Stage>& stages = course.description().stages;
    const auto found = std::ranges::find(stages, target, &courses::Stage::target);
    return target.empty() || target == usual.target || found == stages.end() ? usual : *found;
}

void check_cycles_can_be_counted(const judge::Machine& machine) {
    if (!machine.target.starts_with("riscv") || !machine.runner.empty() || !machine.measures_cost) {
        throw UsageError("--cycles needs --target riscv32 or riscv64, without --run or --no-cost");
    }
}

void check_riscv_can_be_simulated(const judge::Machine& machine) {
    if (!machine.target.starts_with("riscv") || !machine.runner.empty()) {
        throw UsageError("--machine built-in needs --target riscv32 or riscv64, without --run");
    }
    if (machine.stack_mebibytes > 0) {
        throw UsageError("this course limits the stack, and --machine built-in cannot do that; leave the option out");
    }
}

/// The simulator that --machine names, or else the course's.
std::string_view chosen_simulator(const Arguments& arguments, const judge::Machine& machine) {
    if (!arguments.has("machine")) {
        return machine.simulator;
    }
    if (arguments.value("machine") == "built-in") {
        check_riscv_can_be_simulated(machine);
        return "built-in";
    }
    if (machine.target != "mips" || !machine.runner.empty()) {
        throw UsageError("--machine needs quadc's MIPS simulator: --target mips, without --run");
    }
    const std::string_view named = arguments.value("machine") == "mars" ? "mars" : "spim";
    if (!machine.simulator.empty() && machine.simulator != named) {
        throw UsageError(fmt::format("--machine {} does not go with --course {}, which uses {}", named,
                                     arguments.value("course"), machine.simulator));
    }
    return named;
}

} // namespace

void check_judge_call(const Arguments& arguments) {
    constexpr std::array<std::string_view, 6> placeholders{"{input}", "{output}", "{lang}",
                                                           "{dir}",   "{home}",   "{runtime}"};
    refuse_without(arguments, "submissions", {"build", "build-timeout", "student", "expose", "hide"});
    refuse_without(arguments, "course", {"stage"});
    for (const std::string_view option : {"compiler", "run", "build", "wrap"}) {
        judge::check_placeholders(option, arguments.value(option), placeholders);
    }
    if (trimmed(arguments.value("compiler")).empty()) {
        throw UsageError("name the compiler to judge, as in --compiler './mycc {input} -o {output}'");
    }
    if (!arguments.has("course") && arguments.value("compiler").find("{input}") == std::string::npos) {
        throw UsageError(
            "--compiler needs {input} where the program's file goes, or --course to call it as a course does");
    }
    if (!arguments.has("course") && !arguments.has("target") && !arguments.has("run")) {
        throw UsageError("say what the compiler makes with --target, or how to run it with --run");
    }
    for (const std::string_view option : {"reduce", "keep"}) {
        if (arguments.has("submissions") && arguments.has(option)) {
            throw UsageError(fmt::format("--{} is for one compiler, and not for --submissions", option));
        }
    }
}

std::string compiler_command(const Arguments& arguments, const judge::Rules& rules) {
    const std::string command = arguments.value("compiler");
    const bool is_whole =
        rules.course == nullptr || rules.task.stage->arguments.empty() || command.find("{input}") != std::string::npos;
    return is_whole ? command : fmt::format("{} {}", trimmed(command), rules.task.stage->arguments);
}

judge::Rules judging_rules(const Arguments& arguments) {
    constexpr std::uint64_t most_mebibytes = 1 << 20;
    judge::Rules rules{{arguments.value("target"), arguments.value("run")}};
    judge::Machine& machine = rules.machine;
    rules.course = arguments.has("course") ? &courses::course_named(arguments.value("course")) : nullptr;
    rules.task = read_task(arguments, rules.course);
    if (rules.course != nullptr) {
        const courses::Stage& stage =
            rules.task.stage != nullptr ? *rules.task.stage : implied_stage(*rules.course, machine.target);
        if (arguments.has("target") && machine.target != stage.target) {
            throw UsageError(fmt::format("--target {} does not go with --stage {}", machine.target, stage.name));
        }
        rules.task.stage = &stage;
        machine.target = stage.target.empty() ? implied_stage(*rules.course, "").target : stage.target;
        machine.simulator = stage.machine;
        machine.stack_mebibytes = rules.course->description().stack_mebibytes;
        const int weights = rules.course->description().weights;
        machine.weights = weights != 0 ? weights : machine.weights;
    }
    machine.simulator = chosen_simulator(arguments, machine);
    judge::Limits& limits = machine.limits;
    limits.seconds = arguments.seconds("timeout", limits.seconds);
    limits.memory_bytes = arguments.number("memory", limits.memory_bytes >> 20, most_mebibytes) << 20;
    limits.output_bytes = arguments.number("max-output", limits.output_bytes >> 20, most_mebibytes) << 20;
    machine.step_limit = arguments.number("max-steps", 0);
    machine.weights = static_cast<int>(arguments.number("weights", machine.weights));
    machine.checks_convention = arguments.has("check-convention");
    machine.measures_cost = !arguments.has("no-cost");
    if (machine.checks_convention && (!is_listed("mips riscv32 riscv64", machine.target) || !machine.runner.empty())) {
        throw UsageError(
            "--check-convention needs one of quadc's simulators: --target mips, riscv32 or riscv64, without --run");
    }
    machine.counts_cycles = arguments.has("cycles");
    if (machine.counts_cycles) {
        check_cycles_can_be_counted(machine);
    }
    return rules;
}

judge::Shard chosen_shard(const Arguments& arguments) {
    const std::string text = arguments.value("shard", "1/1");
    const std::vector<std::string_view> parts = split(text, '/');
    const std::size_t number = number_in<std::size_t>(parts.front()).value_or(0);
    const std::size_t count = number_in<std::size_t>(parts.back()).value_or(0);
    if (parts.size() != 2 || number < 1 || number > count) {
        throw UsageError(fmt::format("--shard takes K/N, with K from 1 to N, not '{}'", text));
    }
    return {number, count};
}

std::vector<judge::Case> all_cases(const Arguments& arguments, const judge::Rules& rules) {
    std::string language = arguments.value("lang");
    if (rules.course != nullptr) {
        const std::string_view of_stage = rules.task.stage->language;
        language = of_stage.empty() ? rules.course->description().language : of_stage;
    }
    if (arguments.value("lang", language) != language) {
        throw UsageError(fmt::format("--course {} has the language {}", arguments.value("course"), language));
    }
    return judge::find_cases(arguments.only_operand("a folder of tests"), syntax::find_dialect(language), rules.course,
                             rules.task.stage);
}

std::vector<judge::Case> chosen_cases(const Arguments& arguments, std::vector<judge::Case> cases) {
    if (arguments.has("case-weights")) {
        judge::assign_weights(cases, arguments.value("case-weights"));
    }
    const std::string only = arguments.value("only");
    std::erase_if(cases, [&](const judge::Case& test) { return test.name.find(only) == std::string::npos; });
    if (cases.empty()) {
        throw UsageError(fmt::format("no case has '{}' in its name", only));
    }
    const judge::Shard shard = arguments.has("submissions") ? judge::Shard() : chosen_shard(arguments);
    std::vector<judge::Case> share;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        if (shard.holds(index)) {
            share.push_back(std::move(cases[index]));
        }
    }
    return share;
}

std::string reproducing_script(const Arguments& arguments, std::span<const std::filesystem::path> hidden) {
    constexpr std::string_view left_out =
        "only shard student jobs json junit reduce give-up output force case-weights keep";
    CommandLine words;
    for (const Option& option : std::ranges::find(all_commands(), "judge", &Command::name)->options) {
        for (const std::string& value : arguments.values(option.long_name())) {
            if (!is_listed(left_out, option.long_name())) {
                words.push_back(option.spellings().back());
                words.insert(words.end(), option.value.empty() ? 0 : 1, value);
            }
        }
    }
    for (const std::filesystem::path& path : hidden) {
        words.insert(words.end(), {"--hide", path.string()});
    }
    return fmt::format("cd {} || exit 2\nexec {} judge \"$program\" --no-keep{} \\\n    {} \"$@\"",
                       judge::shell_text({std::filesystem::current_path()}), judge::shell_text({executable_path()}),
                       arguments.has("submissions") ? R"( --student "$student" -o "$here/again")" : "",
                       judge::shell_text(words));
}

} // namespace quadc::cli
