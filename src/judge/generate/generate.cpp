// The generator's steps: write a tree, interpret and repair it, print it, and perhaps plant errors in the text.
#include "judge/generate/generate.h"

#include "judge/generate/errors.h"
#include "judge/generate/functions.h"
#include "judge/generate/interpret.h"
#include "support/failure.h"

#include <fmt/format.h>

namespace quadc::judge::generate {
namespace {

Features choose_features(const Request& request, Random& random) {
    Features unused{Feature::BeyondC};
    if (random.chance(65)) {
        unused = unused + Features{Feature::Float}; // so that most programs also suit the targets without it
    }
    Features chosen = request.edition->features - (unused - request.with) - request.without;
    if (!chosen.has(Feature::Output)) {
        chosen = chosen - Features{Feature::Input};
    }
    return chosen;
}

TestProgram finished_program(const Program& program, const Behaviour& behaviour, const Request& request,
                             Random& random) {
    TestProgram result{"", behaviour.input, behaviour.output, ""};
    std::vector<Line> lines = program.is(Family::MiniC) ? minic_lines(program) : c_lines(program);
    if (!request.errors.empty()) {
        for (const auto& [index, code] : plant_errors(lines, program, request.errors, random)) {
            result.errors += fmt::format("{} {}\n", index + 1, code);
        }
    }
    for (const Line& line : lines) {
        result.source += std::string(4 * line.depth, ' ') + line.text + '\n';
    }
    if (request.edition->records_status()) {
        result.expected += fmt::format("{}\n", behaviour.status); // whatever is printed ends in a newline
    }
    return result;
}

} // namespace

TestProgram generate_program(const Request& request) {
    constexpr int most_attempts = 100;
    const std::int64_t step_limit = 20'000 + std::int64_t{200} * request.size;
    Random random(Random(request.seed).next());
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        Program program{request.edition, choose_features(request, random)};
        write_program(program, random, request.size);
        if (const std::optional<Behaviour> behaviour = interpret_and_repair(program, random.next(), step_limit)) {
            return finished_program(program, *behaviour, request, random);
        }
    }
    throw InternalError(fmt::format("no program for seed {} ended soon enough", request.seed));
}

} // namespace quadc::judge::generate
