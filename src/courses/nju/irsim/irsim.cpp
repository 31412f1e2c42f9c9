// Joins the reader, the writer and the simulator in one record, and says what the target costs and lacks.
#include "courses/nju/irsim/irsim.h"

#include "courses/nju/irsim/globals.h"
#include "courses/nju/irsim/machine.h"
#include "courses/nju/irsim/messages.h"
#include "courses/nju/irsim/reader.h"
#include "courses/nju/irsim/subject.h"
#include "courses/nju/irsim/writer/procedure.h"
#include "ir/walk.h"
#include "support/failure.h"

#include <algorithm>

namespace quadc::courses::nju::irsim {
namespace {

/// A load is part of the instruction that uses its value.
constexpr ir::Costs line_counts{
    .load = 0,
    .store = 1,
    .multiply = 1,
    .multiply_high = 100,
    .divide = 1,
    .branch = 1,
    .case_test = 1,
    .table_jump = 100,
    .select = 100,
    .call = 6,
    .registers = 64,
    .largest_immediate = memory_bytes,
    .has_wide_addresses = false,
    .has_bit_operations = false,
    .wraps = false,
    .has_floor_division = true,
    .has_indexed_access = false,
    .has_static_data = false,
};

constexpr std::array own_routines{ir::Routine::Read, ir::Routine::GetInt, ir::Routine::Write};

/// The feature that the quadruple needs and irsim does not have, or an empty string.
std::string_view unsupported_feature(const ir::Quad& quad) {
    if (quad.op >= ir::Op::MulHigh && quad.op <= ir::Op::ShrLogical) {
        return "operations on bits";
    }
    const bool is_test = quad.op == ir::Op::Compare || quad.op == ir::Op::Branch;
    if (is_test && quad.type == ir::Type::I32 && ir::is_unsigned(quad.relation)) {
        return "unsigned comparisons";
    }
    return quad.type == ir::Type::I8 ? "characters" : "";
}

void refuse_unsupported_features(const ir::Module& module, Diagnostics& diagnostics) {
    if (!module.find_defined("main")) {
        diagnostics.error({}, messages::no_main);
    }
    for (const ir::Function& function : module.functions) {
        ir::for_each_quad(function, [&](const ir::Quad& quad) {
            const ir::Function* callee = quad.op == ir::Op::Call ? &module.functions[quad.arg1.function()] : nullptr;
            if (diagnostics.has_errors()) {
                return;
            }
            if (callee != nullptr && callee->is_external() &&
                std::ranges::count(own_routines, callee->routine()) == 0) {
                diagnostics.error(point_at(quad.position), messages::lacks_function, callee->name);
            } else if (!unsupported_feature(quad).empty()) {
                diagnostics.error(point_at(quad.position), messages::lacks_operation, unsupported_feature(quad));
            }
        });
    }
}

machines::Simulation simulate_code(const Source& code, Console& console, const machines::SimulateOptions& options) {
    Diagnostics diagnostics;
    std::optional<Program> program = load(code, Severity::Error, diagnostics);
    if (!program) {
        return {machines::Simulation::Ending::NotLoaded, exit_status::bad_input, render(diagnostics, code)};
    }
    Machine machine(code, std::move(*program));
    return machines::run_loaded(machine, code, console, options);
}

} // namespace

machines::IntermediateCode describe() {
    target::Target target{
        .name = "irsim",
        .suffix = ".ir",
        .costs = line_counts,
        .why_no_float = "its instructions work on integers only",
        .primitives = {own_routines.begin(), own_routines.end()},
        .check = refuse_unsupported_features,
        .write =
            [](ir::Module& module, const target::CodeOptions& options) {
                move_globals_to_frame(module);
                return writer::write(module, options.level);
            },
    };
    return {.target = std::move(target),
            .default_target = "irsim",
            .reader = {read, {ir::Op::Add, ir::Op::Sub, ir::Op::Mul, ir::Op::FloorDiv}},
            .simulator = simulate_code,
            .load_subject = load_subject};
}

} // namespace quadc::courses::nju::irsim
