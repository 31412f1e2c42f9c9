// The monitor knows only cells of memory. So each temporary that might be read before it is assigned gets a cell of its
// own, called its shadow, and the checks treat an access to the temporary as an access to that cell.
#include "lower/code_checks.h"

#include "lower/checks.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace quadc::lower {
namespace {

/// The external functions of the checks that are used here, and the types of their parameters.
class CheckFunctions {
public:
    explicit CheckFunctions(ir::Module& module) {
        using enum ir::Type;
        declare(module, Check::Global, {Ptr, I32});
        declare(module, Check::Local, {Ptr, I32});
        declare(module, Check::Read, {Ptr, I32, I32, I32});
        declare(module, Check::Write, {Ptr, I32, I32, I32});
        declare(module, Check::Copy, {Ptr, Ptr, I32, I32});
        declare(module, Check::Arithmetic, {I32, I32, I32});
    }

    ir::FunctionId operator[](Check check) const { return ids_[static_cast<std::size_t>(check)]; }

private:
    void declare(ir::Module& module, Check check, std::initializer_list<ir::Type> parameters) {
        ir::Function declaration{std::string(check_names[static_cast<std::size_t>(check)])};
        for (const ir::Type type : parameters) {
            declaration.parameters.push_back(declaration.add_temp(type));
        }
        ids_[static_cast<std::size_t>(check)] = module.functions.add(std::move(declaration));
    }

    std::array<ir::FunctionId, check_names.size()> ids_{};
};

Operand bytes_in(ir::Type element, std::int64_t count = 1) {
    return Operand::integer(static_cast<std::int32_t>(count * ir::nominal_size(element)));
}

class CodeChecker {
public:
    CodeChecker(ir::Module& module, ir::FunctionId id, const CheckFunctions& checks, std::span<const Op> partial_ops)
        : module_(module), function_(module.functions[id]), checks_(checks), partial_ops_(partial_ops) {}

    void add_checks() {
        choose_shadows();
        for (const ir::BlockId id : function_.blocks.ids()) {
            if (id == ir::entry_block) {
                announce_objects();
            }
            check_block(function_.blocks[id].quads);
            function_.blocks[id].quads = std::exchange(code_, {});
        }
    }

private:
    /// A temporary needs no shadow if each use follows, in its own block, an assignment that is not a copy.
    void choose_shadows() {
        shadows_.resize(function_.temps.size());
        IdVector<ir::TempId, ir::BlockId> assigned_in(function_.temps.size());
        for (const ir::BlockId id : function_.blocks.ids()) {
            for (const ir::Quad& quad : function_.blocks[id].quads) {
                ir::for_each_use(function_, quad, [&](Operand use) {
                    if (use.is_temp() && assigned_in[use.temp()] != id && !shadows_[use.temp()]) {
                        shadows_[use.temp()] = function_.locals.add({"shadow"});
                    }
                });
                if (quad.defined()) {
                    assigned_in[quad.defined()] = quad.op == Op::Copy && quad.arg1.is_temp() ? ir::BlockId() : id;
                }
            }
        }
    }

    /// Every object gets a spare cell, so that a pointer just past its end does not point into its neighbour.
    void announce_objects() {
        position_ = function_.position;
        if (function_.name == "main") {
            for (const ir::GlobalId id : module_.globals.ids()) {
                ir::Global& global = module_.globals[id];
                call(Check::Global, {id, bytes_in(global.element, global.count++)});
            }
        }
        for (const ir::LocalId id : function_.locals.ids()) {
            ir::Object& local = function_.locals[id];
            call(Check::Local, {id, bytes_in(local.element, local.count++)});
        }
        for (const ir::TempId parameter : function_.parameters) {
            touch_shadow(Check::Write, parameter);
        }
    }

    void check_block(const std::vector<ir::Quad>& quads) {
        const auto body = std::ranges::find_if(quads, [](const ir::Quad& quad) { return quad.op != Op::Phi; });
        code_.insert(code_.begin(), quads.begin(), body); // nothing may stand before a phi
        for (const ir::Quad& phi : std::span(quads.begin(), body)) {
            touch_shadow(Check::Write, phi.result);
        }
        for (const ir::Quad& quad : std::span(body, quads.end())) {
            position_ = quad.position;
            if (!passes_on_shadow(quad)) {
                check_quad(quad);
            }
        }
    }

    /// A copy or a store of a temporary that has no value leaves its destination without one too.
    bool passes_on_shadow(const ir::Quad& quad) {
        const Operand one = Operand::integer(1);
        if (quad.op == Op::Copy && shadow_of(quad.arg1)) {
            if (const ir::LocalId destination = shadow_of(quad.result)) {
                call(Check::Copy, {destination, shadow_of(quad.arg1), bytes_in(ir::Type::I32), one});
            }
        } else if (quad.op == Op::Store && quad.type != ir::Type::I8 && shadow_of(quad.result)) {
            touch_shadow(Check::Read, quad.arg1);
            touch_shadow(Check::Read, quad.arg2);
            call(Check::Write, {quad.arg1, quad.arg2, bytes_in(quad.type), one});
            const Operand cell = function_.add_temp(ir::Type::Ptr);
            code_.push_back({Op::Address, quad.type, quad.arg1, quad.arg2, cell, position_});
            call(Check::Copy, {cell, shadow_of(quad.result), bytes_in(quad.type), one});
        } else {
            return false;
        }
        code_.push_back(quad);
        return true;
    }

    void check_quad(const ir::Quad& quad) {
        std::vector<Operand> uses;
        ir::for_each_use(function_, quad, [&](Operand use) { uses.push_back(use); });
        for (const Operand use : uses) {
            touch_shadow(Check::Read, use);
        }
        if (quad.op == Op::Load || quad.op == Op::Store) {
            call(quad.op == Op::Load ? Check::Read : Check::Write,
                 {quad.arg1, quad.arg2, bytes_in(quad.type), Operand::integer(1)});
        } else if (quad.type == ir::Type::I32 && std::ranges::count(partial_ops_, quad.op) > 0) {
            const Op op = quad.op == Op::ShrLogical ? Op::Shr : quad.op;
            const Operand right = op == Op::Neg ? Operand::integer(0) : quad.arg2;
            call(Check::Arithmetic, {Operand::integer(static_cast<int>(op)), quad.arg1, right});
        }
        if (quad.op == Op::Call) {
            check_call(quad);
        } else {
            code_.push_back(quad);
        }
        if (quad.defined()) {
            touch_shadow(Check::Write, quad.result);
        }
    }

    /// The library's routines for arrays read and write the program's memory.
    void check_call(ir::Quad quad) {
        using enum ir::Routine;
        const std::optional<ir::Routine> routine = module_.functions[quad.arg1.function()].routine();
        const std::vector<Operand> arguments = function_.arguments(quad);
        const Operand first = Operand::integer(0);
        if (routine == PutArray || routine == PutFloatArray) {
            call(Check::Read, {arguments[1], first, bytes_in(ir::Type::I32), arguments[0]});
        }
        const bool fills_array = routine == GetArray || routine == GetFloatArray;
        if (fills_array && !quad.defined()) {
            quad.type = ir::Type::I32;
            quad.result = function_.add_temp(ir::Type::I32);
        }
        code_.push_back(quad);
        if (fills_array) {
            call(Check::Write, {arguments[0], first, bytes_in(ir::Type::I32), quad.result});
        }
    }

    ir::LocalId shadow_of(Operand value) const {
        return value.is_temp() && shadows_.contains(value.temp()) ? shadows_[value.temp()] : ir::LocalId();
    }

    void touch_shadow(Check check, Operand value) {
        if (const ir::LocalId shadow = shadow_of(value)) {
            call(check, {shadow, Operand::integer(0), bytes_in(ir::Type::I32), Operand::integer(1)});
        }
    }

    void call(Check check, std::initializer_list<Operand> arguments) {
        code_.push_back(
            {Op::Call, ir::Type::Void, checks_[check], function_.argument_lists.add(arguments), Operand(), position_});
    }

    ir::Module& module_;
    ir::Function& function_;
    const CheckFunctions& checks_;
    std::span<const Op> partial_ops_;
    IdVector<ir::TempId, ir::LocalId> shadows_;
    std::vector<ir::Quad> code_; ///< the new quadruples of the block that is being checked
    Offset position_ = no_offset;
};

} // namespace

void add_code_checks(ir::Module& module, std::span<const ir::Op> partial_ops) {
    const CheckFunctions checks(module);
    for (const ir::FunctionId id : module.functions.ids()) {
        if (!module.functions[id].is_external()) {
            CodeChecker(module, id, checks, partial_ops).add_checks();
        }
    }
}

} // namespace quadc::lower
