// A variable's alloca is called `%NAME.place`, an array's is `%NAME.object`, and a parameter arrives as `%NAME.in`.
#include "target/llvm/variables.h"

#include <fmt/format.h>

#include <cstddef>
#include <utility>
#include <vector>

namespace quadc::target::llvm {
namespace {

using ir::Operand;
using ir::Quad;
using ir::Type;

/// LLVM keeps only the first 1,024 characters of a local name, so longer ones are cut here, and numbered.
ir::FunctionNames short_names(const ir::Function& function) {
    constexpr std::size_t longest = 200;
    ir::FunctionNames names(function);
    int cut_count = 0;
    const auto shorten = [&](std::string& name) {
        if (name.size() > longest) {
            name = fmt::format("{}.cut{}", name.substr(0, longest), ++cut_count);
        }
    };
    for (std::string& name : names.variables) {
        shorten(name);
    }
    for (std::string& name : names.locals) {
        shorten(name);
    }
    return names;
}

IdVector<ir::TempId, bool> find_temps_in_memory(const ir::Function& function) {
    IdVector<ir::TempId, bool> in_memory(function.temps.size());
    IdVector<ir::TempId, ir::BlockId> assigned_in(function.temps.size());
    for (const ir::TempId parameter : function.parameters) {
        assigned_in[parameter] = ir::entry_block;
    }
    for (const ir::BlockId block : function.blocks.ids()) {
        for (const Quad& quad : function.blocks[block].quads) {
            ir::for_each_use(function, quad, [&](Operand use) {
                if (use.is_temp() && assigned_in[use.temp()] != block) {
                    in_memory[use.temp()] = true;
                }
            });
            if (const ir::TempId temp = quad.defined()) {
                in_memory[temp] = in_memory[temp] || assigned_in[temp];
                assigned_in[temp] = block;
            }
        }
    }
    return in_memory;
}

} // namespace

Variables::Variables(InstructionWriter& out, const ModuleSpelling& spelling, const ir::Function& function)
    : out_(out), spelling_(spelling), function_(function), names_(short_names(function)),
      in_memory_(find_temps_in_memory(function)), values_(function.temps.size()) {}

std::string Variables::parameter_name(ir::TempId parameter) const {
    return "%" + names_.name_of(parameter) + ".in";
}

void Variables::write_frame() {
    for (const ir::LocalId id : function_.locals.ids()) {
        const ir::Object& local = function_.locals[id];
        out_.statement("%{}.object = alloca {}, i64 {}, align 8", names_.locals[id], type_text(local.element),
                       local.count);
    }
    std::vector<ir::TempId> variables;
    for (const ir::TempId temp : function_.temps.ids()) {
        if (in_memory_[temp]) {
            out_.statement("%{}.place = alloca {}", names_.name_of(temp), type_text(function_.temps[temp].type));
            variables.push_back(temp);
        }
    }
    for (const ir::LocalId id : function_.locals.ids()) {
        const ir::Object& local = function_.locals[id];
        out_.statement("call void {}({}* %{}.object, i64 {})", clearing_function(local.element),
                       type_text(local.element), names_.locals[id], local.count);
        out_.split_long_block();
    }
    for (const ir::TempId temp : variables) {
        const Type type = function_.temps[temp].type;
        assign(temp, constant_text(Operand::zero(type), type));
        out_.split_long_block();
    }
    for (const ir::TempId temp : function_.parameters) {
        assign(temp, parameter_name(temp));
    }
}

std::string Variables::value(Operand operand, Type type) {
    if (operand.is_number()) {
        return constant_text(operand, type);
    }
    if (!operand.is_temp()) {
        return pointer(operand, "i32*");
    }
    const ir::TempId temp = operand.temp();
    if (const auto found = overrides_.find(temp); found != overrides_.end()) {
        return found->second;
    }
    return in_memory_[temp] ? out_.compute("load {0}, {0}* %{1}.place", type_text(type), names_.name_of(temp))
                            : values_[temp];
}

std::string Variables::pointer(Operand address, std::string_view wanted) {
    if (address.is_global()) {
        return fmt::format("bitcast ({}* {} to {})", spelling_.type_of(address.global()),
                           spelling_.symbol(address.global()), wanted);
    }
    if (address.is_local()) {
        const std::string type = fmt::format("{}*", type_text(function_.locals[address.local()].element));
        return cast_pointer("%" + names_.locals[address.local()] + ".object", type, wanted);
    }
    return cast_pointer(value(address, Type::Ptr), "i32*", wanted);
}

std::string Variables::cast_pointer(const std::string& address, std::string_view from, std::string_view to) {
    return from == to ? address : out_.compute("bitcast {} {} to {}", from, address, to);
}

void Variables::assign(ir::TempId temp, std::string value) {
    if (in_memory_[temp]) {
        out_.statement("store {0} {1}, {0}* %{2}.place", type_text(function_.temps[temp].type), value,
                       names_.name_of(temp));
    } else {
        values_[temp] = std::move(value);
    }
}

void Variables::override_value(ir::TempId temp, std::string value) {
    overrides_[temp] = std::move(value);
}

} // namespace quadc::target::llvm
