// The part of instruction selection that every target shares. `select_block` visits each quadruple, and gives all but
// copies, calls, jumps and returns to the target's `select`. For MIPS and RISC-V, see target/risc/arithmetic.cpp.
#include "codegen/selector.h"

#include "graph/depth_first.h"
#include "graph/dominators.h"
#include "ir/flow_graph.h"
#include "support/lists.h"

#include <algorithm>
#include <utility>

namespace quadc::codegen {
namespace {

/// The timers themselves, whether external or linked from runtime/; unknown functions; and all that call them.
IdVector<ir::FunctionId, bool> find_timing_functions(const ir::Module& module, const ir::CallGraph& calls) {
    const std::vector<ir::FunctionId> timers = filtered(module.functions.ids(), [&](ir::FunctionId id) {
        const std::optional<ir::Routine> routine = ir::find_routine(module.functions[id].name);
        return routine ? routine == ir::Routine::StartTime || routine == ir::Routine::StopTime
                       : module.functions[id].is_external();
    });
    const auto callers = [&](ir::FunctionId id) { return calls.callers(id); };
    IdVector<ir::FunctionId, bool> may_time(module.functions.size());
    for (const ir::FunctionId id : graph::search_depth_first(may_time.size(), timers, callers).preorder) {
        may_time[id] = true;
    }
    return may_time;
}

} // namespace

Selector::Selector(const ir::Module& module, Description machine, int level)
    : module_(module), machine_(std::move(machine)), level_(level), calls_(module), main_(module.find_defined("main")),
      may_time_(find_timing_functions(module, calls_)), caller_saved_(machine_.caller_saved()) {}

Function Selector::select_function(ir::FunctionId id) {
    const bool ends_program = id == main_ && machine_.main_exits && calls_.callers(id).empty();
    quads_ = &module_.functions[id];
    function_ = {.id = id, .returns = !ends_program};
    declare_registers_and_slots();
    if (optimising()) {
        find_uses();
    }
    function_.blocks.resize(quads_->blocks.size());
    function_.order.reserve(quads_->blocks.size());
    origin_ = {};
    begin_function();
    receive_parameters();
    for (const BlockId block : quads_->blocks.ids()) {
        select_block(block);
    }
    if (optimising()) {
        for (const JumpTable& table : plan_jump_tables(*quads_, machine_.costs)) {
            insert_jump_table(table);
        }
    }
    return std::move(function_);
}

void Selector::declare_registers_and_slots() {
    function_.registers.reserve(physical_count + 2 * quads_->temps.size());
    for (const ir::Temp& temp : quads_->temps) {
        function_.registers.add({temp.type, static_cast<bool>(temp.name)});
    }
    locals_size_ = 0;
    for (const ir::Object& local : quads_->locals) {
        const std::int64_t size = local.count * machine_.size_of(local.element);
        function_.slots.add({Slot::Role::Object, size});
        locals_size_ += size;
    }
}

void Selector::find_uses() {
    latest_definition_ = IdVector<ir::TempId, Origin>(quads_->temps.size());
    usage_ = IdVector<ir::TempId, Usage>(quads_->temps.size());
    const graph::Dominators dominators(ir::flow_graph_of(*quads_));
    const auto note_assignment = [&](Usage& usage, BlockId block) {
        usage.is_assigned_once = !std::exchange(usage.assigned_in, block) && usage.reads == 0;
    };
    for (const ir::TempId parameter : quads_->parameters) {
        note_assignment(usage_[parameter], entry_block);
    }
    for (const BlockId block : quads_->blocks.ids()) {
        Origin place{block, 0};
        for (const ir::Quad& quad : quads_->blocks[block].quads) {
            ir::for_each_use(*quads_, quad, [&](ir::Operand value) {
                if (value.is_temp()) {
                    Usage& usage = usage_[value.temp()];
                    ++usage.reads;
                    usage.last_read = place;
                    usage.is_assigned_once = usage.is_assigned_once && dominators.dominates(usage.assigned_in, block);
                }
            });
            if (quad.arg1.is_temp() && ir::info(quad.op).arg1 == ir::Slot::Pointer && quad.op != ir::Op::Distance) {
                ++usage_[quad.arg1.temp()].base_reads;
            }
            if (quad.defined()) {
                note_assignment(usage_[quad.defined()], block);
            }
            ++place.index;
        }
    }
}

void Selector::select_block(BlockId id) {
    const ir::Block& block = quads_->blocks[id];
    after_last_timer_ = 0;
    code_.reserve(3 * block.quads.size()); // so that a huge block is not copied again and again as it grows
    for (origin_ = {id, 0}; origin_.index < block.quads.size(); ++origin_.index) {
        const ir::Quad& quad = block.quads[origin_.index];
        switch (quad.op) {
        case ir::Op::Copy: assign(register_of(quad.result), quad.arg1); break;
        case ir::Op::Call: select_call(quad); break;
        case ir::Op::Jump: emit(Kind::Jump); break;
        case ir::Op::Return: select_return(quad); break;
        default: select(quad);
        }
        if (optimising() && quad.defined()) {
            latest_definition_[quad.defined()] = origin_;
        }
    }
    constexpr std::size_t largest_copied = 4096; // a copy has no spare room, and leaves `code_` its own
    function_.blocks[id] = {code_.size() > largest_copied ? std::exchange(code_, {}) : code_, block.targets};
    function_.order.push_back(id);
    code_.clear();
}

const ir::Quad* Selector::definition(ir::Operand value, ir::Op op) const {
    if (!optimising() || !value.is_temp() || latest_definition_[value.temp()].block != origin_.block) {
        return nullptr;
    }
    const std::uint32_t index = latest_definition_[value.temp()].index;
    const ir::Quad& quad = quads_->blocks[origin_.block].quads[index];
    const auto still_holds = [&](ir::Operand operand) {
        const Origin assigned = operand.is_temp() ? latest_definition_[operand.temp()] : Origin{};
        return assigned.block != origin_.block || assigned.index < index;
    };
    return quad.op == op && index >= after_last_timer_ && still_holds(quad.arg1) && still_holds(quad.arg2) ? &quad
                                                                                                           : nullptr;
}

Register Selector::use(ir::Operand value) {
    if (value.is_temp()) {
        return register_of(value);
    }
    if (value.is_int(0) && machine_.zero) {
        return machine_.zero;
    }
    const Register reg = fresh(quads_->type_of(value));
    load_constant(reg, value);
    return reg;
}

void Selector::assign(Register into, ir::Operand value) {
    if (value.is_temp()) {
        emit_move(into, register_of(value));
    } else {
        load_constant(into, value);
    }
}

Instruction& Selector::emit(Kind kind) {
    Instruction& instruction = code_.emplace_back();
    instruction.kind = kind;
    instruction.origin = origin_;
    return instruction;
}

Instruction& Selector::emit(const Opcode& opcode, Register result, Register first, Register second) {
    Instruction& instruction = emit(opcode.kind);
    instruction.opcode = &opcode;
    instruction.result = result;
    instruction.sources = {first, second};
    return instruction;
}

Instruction& Selector::emit(const Opcode& opcode, Register result, Register source, std::int32_t immediate) {
    Instruction& instruction = emit(opcode, result, source);
    instruction.immediate = immediate;
    return instruction;
}

Instruction& Selector::emit_binary(const Opcode& opcode, Register result, ir::Operand left, ir::Operand right) {
    const Register first = use(left); // in this order with every C++ compiler
    return emit(opcode, result, first, use(right));
}

void Selector::emit_move(Register into, Register from) {
    Instruction& move = emit(Kind::Move);
    move.result = into;
    move.sources = {from};
}

void Selector::emit_branch(ir::Relation relation, Register left, Register right) {
    Instruction& branch = emit(Kind::Branch);
    branch.relation = relation;
    branch.sources = {left, right};
}

const std::vector<Selector::ArgumentPlace>& Selector::plan_arguments(const ir::Function& callee) {
    places_.clear();
    std::size_t integers = 0;
    std::size_t floats = 0;
    std::int64_t offset = 0;
    for (const ir::TempId parameter : callee.parameters) {
        const bool wants_float_register = callee.temps[parameter].type == ir::Type::F32;
        if (wants_float_register && floats < machine_.floats.arguments.size()) {
            places_.push_back({machine_.floats.arguments[floats++]});
        } else if ((!wants_float_register || machine_.floats_overflow_to_integers) &&
                   integers < machine_.integers.arguments.size()) {
            places_.push_back({machine_.integers.arguments[integers++]});
        } else {
            places_.push_back({Register(), offset});
            offset += machine_.word_size;
        }
    }
    return places_;
}

void Selector::receive_parameters() {
    const std::vector<ArgumentPlace>& places = plan_arguments(*quads_);
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (places[index].reg) {
            emit_move(register_of(quads_->parameters[index]), places[index].reg);
        }
    }
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (!places[index].reg) {
            Instruction& load = emit(Kind::Reload);
            load.result = register_of(quads_->parameters[index]);
            load.type = quads_->type_of(quads_->parameters[index]);
            load.slot = function_.slots.add({Slot::Role::Incoming, machine_.word_size, places[index].offset});
        }
    }
}

void Selector::select_call(const ir::Quad& call) {
    const ir::Function& callee = module_.functions[call.arg1.function()];
    if (const auto routine = callee.routine(); routine && select_routine(*routine, call)) {
        return;
    }
    const std::vector<ir::Operand>& arguments = quads_->arguments(call);
    const std::vector<ArgumentPlace>& places = plan_arguments(callee);

    // The stack goes first, so that the argument registers are taken for as short a time as possible.
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (!places[index].reg) {
            const Register value = use(arguments[index]);
            Instruction& store = emit(Kind::Spill);
            store.sources = {value};
            store.type = quads_->type_of(arguments[index]) == ir::Type::F32 ? ir::Type::F32 : ir::Type::Void;
            store.slot = function_.slots.add({Slot::Role::Outgoing, machine_.word_size, places[index].offset});
            function_.outgoing_size = std::max(function_.outgoing_size, places[index].offset + machine_.word_size);
        }
    }
    RegisterSet reads = 0;
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (const Register reg = places[index].reg; reg && arguments[index].is_float() && !is_float(reg)) {
            assign(reg, ir::Operand::integer(static_cast<std::int32_t>(arguments[index].bits())));
        } else if (reg) {
            assign(reg, arguments[index]);
        }
        reads |= set_of(places[index].reg);
    }

    const Register result = call.defined() ? machine_.file_for(call.type).result : Register();
    Instruction& jump = emit(Kind::Call);
    jump.symbol = call.arg1;
    jump.result = result;
    jump.fixed = add_fixed({reads, caller_saved_});
    jump.may_time = may_time_[call.arg1.function()];
    if (jump.may_time) {
        after_last_timer_ = origin_.index + 1;
    }
    if (result) {
        emit_move(register_of(call.result), result);
    }
}

void Selector::select_return(const ir::Quad& quad) {
    Register returned;
    if (quad.arg1.is_value() && (function_.returns || !optimising() || !quad.arg1.is_int(0))) {
        // The exit status is an argument of whatever ends the program. Without one it is 0.
        const RegisterFile& file = machine_.file_for(quad.type);
        returned = function_.returns || file.arguments.empty() ? file.result : file.arguments.front();
        assign(returned, quad.arg1);
    }
    emit(Kind::Return).sources = {returned};
}

} // namespace quadc::codegen
