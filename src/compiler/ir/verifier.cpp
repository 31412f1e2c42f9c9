// Checks one function in three rounds, each trusting the one before: its blocks, its quadruples, and SSA form.
#include "ir/verifier.h"

#include "graph/dominators.h"
#include "ir/flow_graph.h"
#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::ir {
namespace {

/// Throws the first Flaw that it finds.
class FunctionVerifier {
public:
    FunctionVerifier(const Module& module, const Function& function)
        : module_(module), function_(function), arguments_used_(function.argument_lists.size()),
          phis_used_(function.phi_lists.size()) {}

    void run() {
        for (const TempId parameter : function_.parameters) {
            demand(function_.temps.contains(parameter) && is_value_type(function_.temps[parameter].type),
                   "a parameter must be i32, f32 or ptr");
        }
        demand(function_.return_type != Type::I8, "a function cannot return i8");
        if (function_.is_external()) {
            return;
        }
        for (const BlockId block : function_.blocks.ids()) {
            check_block(block);
        }
        graph_ = flow_graph_of(function_);
        for_each_quad([&](const Quad& quad) { check_quad(quad); });
        if (function_.is_ssa) {
            check_ssa();
        }
    }

private:
    struct Place {
        BlockId block;
        std::size_t index = 0; ///< from 1; parameters are at 0 in the entry block
    };

    static bool is_value_type(Type type) { return type != Type::Void && type != Type::I8; }

    void demand(bool holds, std::string_view rule) const {
        if (holds) {
            return;
        }
        std::string where = "in " + function_.name;
        if (quad_ != nullptr) {
            where += fmt::format(", block {}, quadruple {}", place_.block.index(), place_.index);
        }
        throw Flaw{fmt::format("{} ({})", rule, where), quad_ != nullptr ? quad_->position : function_.position};
    }

    template <typename Check>
    void for_each_quad(const Check& check) {
        for (const BlockId block : function_.blocks.ids()) {
            place_ = {block};
            for (const Quad& quad : function_.blocks[block].quads) {
                quad_ = &quad;
                ++place_.index;
                check(quad);
            }
        }
    }

    void check_block(BlockId id) {
        const Block& block = function_.blocks[id];
        quad_ = nullptr;
        demand(!block.quads.empty(), "a block must not be empty");
        place_ = {id};
        for (const Quad& quad : block.quads) {
            const bool follows_only_phis = quad_ == nullptr || quad_->op == Op::Phi;
            quad_ = &quad;
            ++place_.index;
            demand(is_terminator(quad.op) == (&quad == &block.terminator()), "a block must end at its one terminator");
            demand(quad.op != Op::Phi || follows_only_phis, "phis must stand first in their block");
        }
        const Op last = block.terminator().op;
        demand(block.successor_count() == (last == Op::Branch ? 2
                                           : last == Op::Jump ? 1
                                                              : 0),
               "a block must have as many targets as its terminator needs");
        for (const BlockId successor : block.successors()) {
            demand(function_.blocks.contains(successor), "a jump's target must exist");
            demand(successor != entry_block, "nothing may jump to the entry block");
        }
    }

    void check_quad(const Quad& quad) {
        const OpInfo& op = info(quad.op);
        demand((op.types & 1 << static_cast<int>(quad.type)) != 0, "the operation does not work on this type");
        check_slot(quad, op.arg1, quad.arg1);
        check_slot(quad, op.arg2, quad.arg2);
        check_slot(quad, op.result, quad.result);
        demand(quad.op == Op::Store || quad.result.is_none() || quad.result.is_temp(), "a result must be a temporary");
        switch (quad.op) {
        case Op::Compare:
        case Op::Branch: check_relation(quad); break;
        case Op::Cast: check_cast(quad); break;
        case Op::Select: check_select(quad); break;
        case Op::Call: check_call(quad); break;
        case Op::Phi: check_phi(quad); break;
        case Op::Return: demand(quad.type == function_.return_type, "a return must have its function's type"); break;
        default: break;
        }
    }

    void check_slot(const Quad& quad, Slot slot, Operand operand) {
        if (slot == Slot::Empty || (slot == Slot::Optional && quad.type == Type::Void)) {
            demand(operand.is_none(), "an unused operand must be empty");
        } else if (slot == Slot::Callee) {
            demand(operand.kind() == Operand::Kind::Function && module_.functions.contains(operand.function()),
                   "a call must name a function");
        } else if (slot == Slot::Arguments) {
            demand(operand.kind() == Operand::Kind::Arguments, "the operation needs a list of values");
            claim_list(arguments_used_, operand.arguments());
        } else if (slot == Slot::PhiInputs) {
            demand(operand.kind() == Operand::Kind::Phi, "a phi needs a list of labels and values");
            claim_list(phis_used_, operand.phi());
        } else {
            check_value(operand, slot_type(slot, quad));
        }
    }

    template <typename ListId>
    void claim_list(IdVector<ListId, bool>& used, ListId list) {
        demand(used.contains(list) && !used[list], "a side list must belong to exactly one quadruple");
        used[list] = true;
    }

    /// Void stands for any type.
    void check_value(Operand value, Type wanted) const {
        demand(value.is_value(), "the operation needs a value here");
        demand(!value.is_temp() || function_.temps.contains(value.temp()), "a temporary must exist");
        demand(!value.is_global() || module_.globals.contains(value.global()), "a global must exist");
        demand(!value.is_local() || function_.locals.contains(value.local()), "a local must exist");
        const Type type = function_.type_of(value);
        demand(is_value_type(type), "a temporary must be i32, f32 or ptr");
        if (wanted != Type::Void && type != wanted && !(value.is_int() && wanted == Type::Ptr)) {
            demand(false, fmt::format("an operand is {} where {} is needed", name_of(type), name_of(wanted)));
        }
    }

    void check_relation(const Quad& quad) const {
        const bool is_equality = quad.relation == Relation::Equal || quad.relation == Relation::NotEqual;
        demand(quad.type != Type::F32 || !is_unsigned(quad.relation), "floats have no unsigned relations");
        demand(quad.type != Type::Ptr || is_equality || is_unsigned(quad.relation), "pointers compare without sign");
    }

    void check_cast(const Quad& quad) const {
        const Type from = function_.type_of(quad.arg1);
        demand(quad.arg1.is_int() || (from == Type::I32) != (quad.type == Type::I32),
               "a cast must be between i32 and another type");
    }

    void check_select(const Quad& quad) const {
        demand(function_.arguments(quad).size() == 2, "a select chooses between two values");
        for (const Operand choice : function_.arguments(quad)) {
            check_value(choice, quad.type);
        }
    }

    void check_call(const Quad& quad) const {
        const Function& callee = module_.functions[quad.arg1.function()];
        const std::vector<Operand>& arguments = function_.arguments(quad);
        demand(quad.type == Type::Void || quad.type == callee.return_type, "a call must have its function's type");
        demand(arguments.size() == callee.parameters.size(), "a call needs one argument for each parameter");
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            check_value(arguments[index], callee.temps[callee.parameters[index]].type);
        }
    }

    void check_phi(const Quad& quad) const {
        demand(function_.is_ssa, "a phi needs a function in SSA form");
        demand(place_.block != entry_block, "the entry block can have no phi");
        std::vector<BlockId> sources;
        for (const PhiInput& input : function_.phi_inputs(quad)) {
            check_value(input.value, quad.type);
            sources.push_back(input.from);
        }
        std::ranges::sort(sources);
        demand(std::ranges::equal(sources, graph_.predecessors(place_.block)),
               "a phi needs one input from each predecessor");
    }

    void check_ssa() {
        IdVector<TempId, Place> definition(function_.temps.size());
        for (const TempId parameter : function_.parameters) {
            definition[parameter] = {entry_block};
        }
        for_each_quad([&](const Quad& quad) {
            if (quad.defined()) {
                demand(!definition[quad.defined()].block, "in SSA form a temporary is assigned once");
                definition[quad.defined()] = place_;
            }
        });

        const graph::Dominators dominators(graph_);
        const auto check_use = [&](Operand value, Place use) {
            if (value.is_temp() && dominators.is_reachable(use.block)) {
                const Place defined = definition[value.temp()];
                demand(defined.block && dominators.dominates(defined.block, use.block) &&
                           (defined.block != use.block || defined.index < use.index),
                       "in SSA form an assignment must dominate each use");
            }
        };
        for_each_quad([&](const Quad& quad) {
            if (quad.op != Op::Phi) {
                for_each_use(function_, quad, [&](Operand value) { check_use(value, place_); });
                return;
            }
            for (const PhiInput& input : function_.phi_inputs(quad)) {
                check_use(input.value, {input.from, SIZE_MAX}); // a phi reads at the end of the predecessor
            }
        });
    }

    const Module& module_;
    const Function& function_;
    IdVector<ArgumentsId, bool> arguments_used_;
    IdVector<PhiId, bool> phis_used_;
    graph::FlowGraph graph_;
    Place place_;
    const Quad* quad_ = nullptr;
};

} // namespace

std::optional<Flaw> find_flaw(const Global& global) {
    std::int64_t next = 0;
    for (const InitialValue& initial : global.initial) {
        if (initial.index < next || initial.index >= global.count) {
            return Flaw{fmt::format("the initial values of {} must lie inside it, in rising order", global.name)};
        }
        if (!(global.element == Type::F32 ? initial.value.is_float() : initial.value.is_int())) {
            return Flaw{fmt::format("the initial values of {} must be {}", global.name, name_of(global.element))};
        }
        next = std::int64_t{initial.index} + 1;
    }
    return std::nullopt;
}

std::optional<Flaw> find_flaw(const Module& module, const Function& function) {
    try {
        FunctionVerifier(module, function).run();
    } catch (const Flaw& flaw) {
        return flaw;
    }
    return std::nullopt;
}

std::optional<Flaw> find_flaw(const Module& module) {
    for (const Global& global : module.globals) {
        if (std::optional<Flaw> flaw = find_flaw(global)) {
            return flaw;
        }
    }
    for (const Function& function : module.functions) {
        if (std::optional<Flaw> flaw = find_flaw(module, function)) {
            return flaw;
        }
    }
    return std::nullopt;
}

void verify(const Module& module, std::string_view stage) {
    if (const std::optional<Flaw> flaw = find_flaw(module)) {
        throw InternalError(fmt::format("{} made bad quadruples: {}", stage, flaw->text));
    }
}

} // namespace quadc::ir
