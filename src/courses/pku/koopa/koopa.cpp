// Joins Koopa's reader and writer in one record.
#include "courses/pku/koopa/koopa.h"

#include "courses/pku/koopa/check.h"
#include "courses/pku/koopa/messages.h"
#include "courses/pku/koopa/translate.h"
#include "courses/pku/koopa/write/target.h"

namespace quadc::courses::pku::koopa {

std::optional<ir::Module> read(const Source& source, Diagnostics& diagnostics) {
    std::optional<Program> program = parse(source, diagnostics);
    if (program) {
        check(*program, source, diagnostics);
    }
    return program && !diagnostics.has_errors() ? std::optional(translate(*program, source)) : std::nullopt;
}

machines::IntermediateCode describe() {
    using ir::Op;
    return {
        .target = describe_target(),
        .default_target = "riscv32",
        .reader = {.read = read,
                   .partial_ops = {Op::Div, Op::Rem, Op::Shl, Op::Shr, Op::ShrLogical},
                   .doubts = {&messages::cut_integer, &messages::surplus_arguments, &messages::hidden_parameter,
                              &messages::alloc_not_dominating, &messages::replaces_routine}},
        .open_points = {lang::OpenPoint::SignedNumbers},
    };
}

} // namespace quadc::courses::pku::koopa
