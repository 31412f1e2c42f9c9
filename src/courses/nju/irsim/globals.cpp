// Each function computes the addresses of the globals that it uses as it starts.
#include "courses/nju/irsim/globals.h"

#include "ir/flow_graph.h"
#include "ir/walk.h"
#include "support/failure.h"

#include <map>

namespace quadc::courses::nju::irsim {
namespace {

using Offsets = std::map<ir::GlobalId, std::int32_t>;

/// Gives each global that is used its place in the array, and returns the length of that.
std::int32_t place_globals(const ir::Module& module, Offsets& offsets) {
    std::int64_t length = 0;
    for (const ir::Function& function : module.functions) {
        ir::for_each_quad(function, [&](const ir::Quad& quad) {
            ir::for_each_use(function, quad, [&](ir::Operand value) {
                if (value.is_global() && offsets.emplace(value.global(), length).second) {
                    length += module.globals[value.global()].count;
                }
            });
        });
    }
    if (length > INT32_MAX / 4) {
        throw InputError("the global variables are too large for irsim");
    }
    return static_cast<std::int32_t>(length);
}

void pass_array_through(ir::Function& function, const ir::Module& module, const Offsets& offsets) {
    const ir::TempId array = function.parameters.emplace_back(function.add_variable(ir::Type::Ptr, "globals"));
    std::map<ir::GlobalId, ir::TempId> addresses;
    ir::for_each_quad(function, [&](ir::Quad& quad) {
        ir::for_each_use(function, quad, [&](ir::Operand& value) {
            if (value.is_global()) {
                ir::TempId& address = addresses[value.global()];
                address = address ? address : function.add_variable(ir::Type::Ptr, module.globals[value.global()].name);
                value = address;
            }
        });
        if (quad.op == ir::Op::Call && !module.functions[quad.arg1.function()].is_external()) {
            function.arguments(quad).emplace_back(array);
        }
    });
    std::vector<ir::Quad> start;
    start.reserve(addresses.size());
    for (const auto& [global, address] : addresses) {
        start.push_back({ir::Op::Address, ir::Type::I32, array, ir::Operand::integer(offsets.at(global)), address});
    }
    std::vector<ir::Quad>& entry = function.blocks[ir::entry_block].quads;
    entry.insert(entry.begin(), start.begin(), start.end());
}

ir::Function make_main(const ir::Module& module, ir::FunctionId program, const Offsets& offsets, std::int32_t length) {
    using ir::Op, ir::Operand, ir::Type;
    ir::Function main{"main", Type::I32, no_offset, true};
    const ir::LocalId array = main.locals.add({"globals", Type::I32, length + 1});
    const ir::TempId index = main.add_temp(Type::I32);
    const Operand zero = Operand::integer(0);
    std::vector<ir::Quad> code{
        {Op::Copy, Type::I32, zero, {}, index},
        {Op::Store, Type::I32, array, index, zero},
        {Op::Add, Type::I32, index, Operand::integer(1), index},
        {Op::Branch, Type::I32, index, Operand::integer(length), Operand::label(1), no_offset, ir::Relation::Less},
    };
    for (const auto& [global, offset] : offsets) {
        for (const auto& [cell, value] : module.globals[global].initial) {
            code.push_back(
                {Op::Store, Type::I32, array, Operand::integer(offset + static_cast<std::int32_t>(cell)), value});
        }
    }
    code.push_back({Op::Call, Type::Void, program, main.argument_lists.add({array})});
    code.push_back({Op::Return, Type::I32, zero});
    ir::partition_into_blocks(main, code);
    return main;
}

} // namespace

void move_globals_to_frame(ir::Module& module) {
    Offsets offsets;
    const std::int32_t length = place_globals(module, offsets);
    const ir::FunctionId program = module.find_defined("main");
    if (offsets.empty() || !program) {
        return;
    }
    for (ir::Function& function : module.functions) {
        if (!function.is_external()) {
            pass_array_through(function, module, offsets);
        }
    }
    module.functions[program].name = "program";
    module.functions[program].is_exported = false;
    module.functions.add(make_main(module, program, offsets, length));
}

} // namespace quadc::courses::nju::irsim
