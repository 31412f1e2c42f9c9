// Finds where a program uses a feature that its target lacks: floats, or casts between addresses and integers.
#include "target/messages.h"
#include "target/target.h"

#include <algorithm>

namespace quadc::target {
namespace {

bool uses_float(const ir::Function& function, const ir::Quad& quad) {
    bool found = quad.type == ir::Type::F32 || ir::result_type(quad) == ir::Type::F32;
    ir::for_each_use(function, quad, [&](ir::Operand use) { found |= function.type_of(use) == ir::Type::F32; });
    return found;
}

bool casts_address(const ir::Function& function, const ir::Quad& quad) {
    const bool is_null = quad.arg1.is_int(0);
    return quad.op == ir::Op::Cast && !is_null &&
           (quad.type == ir::Type::Ptr || function.type_of(quad.arg1) == ir::Type::Ptr);
}

/// Where the module first does something, if it does.
std::optional<Offset> first_place(const ir::Module& module, bool (*does)(const ir::Function&, const ir::Quad&)) {
    for (const ir::Function& function : module.functions) {
        for (const ir::Block& block : function.blocks) {
            for (const ir::Quad& quad : block.quads) {
                if (does(function, quad)) {
                    return quad.position;
                }
            }
        }
    }
    return std::nullopt;
}

/// A parameter that nothing reads is in no quadruple, but would still need a register.
std::optional<Offset> first_float(const ir::Module& module) {
    if (const std::optional<Offset> place = first_place(module, uses_float)) {
        return place;
    }
    for (const ir::Function& function : module.functions) {
        const auto is_float = [&](ir::TempId parameter) { return function.type_of(parameter) == ir::Type::F32; };
        if (!function.is_external() && std::ranges::any_of(function.parameters, is_float)) {
            return function.position;
        }
    }
    return std::nullopt;
}

} // namespace

void check_features(const ir::Module& module, const Target& target, Diagnostics& diagnostics) {
    if (const auto place = target.why_no_float.empty() ? std::nullopt : first_float(module)) {
        diagnostics.error(point_at(*place), messages::no_float, target.name, target.why_no_float);
    }
    if (const auto place = target.why_no_address_casts.empty() ? std::nullopt : first_place(module, casts_address)) {
        diagnostics.error(point_at(*place), messages::no_address_casts, target.name, target.why_no_address_casts);
    }
    if (target.check != nullptr && !diagnostics.has_errors()) {
        target.check(module, diagnostics);
    }
}

} // namespace quadc::target
