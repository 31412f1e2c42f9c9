// The generator's steps: write a tree, interpret and repair it, print it, perhaps plant errors, and lay out the text.
#include "judge/generate/generate.h"

#include "judge/generate/declaration_order.h"
#include "judge/generate/errors.h"
#include "judge/generate/functions.h"
#include "judge/generate/interpret.h"
#include "judge/generate/layout.h"
#include "judge/generate/names.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::judge::generate {
namespace {

Features choose_features(const Request& request, Random& random) {
    // Most programs have no floats, so that they also suit the targets without them.
    const bool avoids_floats = random.chance(65) && !request.with.has(Feature::Float);
    return request.features() - (avoids_floats ? Features{Feature::Float} : Features{});
}

/// Whether the original TINY compiler's code for these lines fits in the original machine.
bool fits_tiny_machine(const std::vector<Line>& lines) {
    constexpr int most_instructions = 1024;
    int instructions = 3; // the prelude and HALT
    for (const Line& line : lines) {
        for (const std::string_view token : tokens_of(line.text)) {
            const bool is_free = is_listed("then else end until := ; ( )", token);
            instructions += is_listed("< =", token)       ? 7
                            : is_listed("+ - * /", token) ? 3
                            : token == "if"               ? 2
                            : is_free                     ? 0
                                                          : 1;
        }
    }
    return instructions <= most_instructions;
}

std::vector<Line> printed_lines(Program& program, Random& random) {
    if (program.is(Family::Cmm)) {
        move_declarations_first(program);
    }
    const Random naming(random.next());
    if (program.has(Feature::OddNames)) {
        choose_odd_names(program, naming);
    }
    return program.is(Family::MiniC) ? minic_lines(program) : c_lines(program);
}

TestProgram finished_program(const Program& program, std::vector<Line> lines, const Behaviour& behaviour,
                             const Request& request, Random& random) {
    if (request.is_for_front_end) {
        add_front_end_lines(lines, program, random);
    }
    if (!request.errors.empty()) {
        const int count = random.between(1, request.most_errors);
        plant_errors(lines, program, request.errors, count, random);
    }
    Text text = lay_out(lines, program, !request.errors.empty(), Random(random.next()));
    TestProgram result{std::move(text.source), behaviour.input, behaviour.output};
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (const std::optional<std::string>& code = lines[index].error) {
            result.errors.push_back({text.line_numbers[index], *code});
        }
    }
    if (request.edition->records_status()) {
        result.expected += fmt::format("{}\n", behaviour.status); // whatever is printed ends in a newline
    }
    return result;
}

} // namespace

Features Request::features() const {
    using enum Feature;
    const Features wanted = with.has(Input) ? with + Features{Output} : with;
    Features chosen = edition->features - (edition->on_request - wanted) - without;
    if (!chosen.has(Output)) {
        chosen = chosen - Features{Input};
    }
    if (!chosen.has(Char)) {
        chosen = chosen - Features{CharArithmetic};
    }
    return chosen;
}

TestProgram generate_program(const Request& request) {
    constexpr int most_attempts = 100;
    const std::int64_t step_limit = 20'000 + std::int64_t{200} * request.size;
    Random random(Random(request.seed).next());
    int size = request.size;
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        Program program{request.edition, choose_features(request, random), !request.is_for_front_end};
        write_program(program, random, size);
        const std::optional<Behaviour> behaviour = interpret_and_repair(program, random.next(), step_limit);
        if (!behaviour) {
            continue;
        }
        std::vector<Line> lines = printed_lines(program, random);
        if (!program.is_tiny() || fits_tiny_machine(lines)) {
            return finished_program(program, std::move(lines), *behaviour, request, random);
        }
        size = std::min(size * 3 / 4, request.edition->usual_size);
    }
    throw InternalError(fmt::format("no program for seed {} ended soon enough", request.seed));
}

} // namespace quadc::judge::generate
