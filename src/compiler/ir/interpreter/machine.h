// The quadruple interpreter: it executes one quadruple at a time. It keeps its own call stack, so a deep recursion in
// the program cannot overflow quadc's. It runs whole programs (interpret.cpp) and, with a stricter kind of memory,
// single calls at compile time (constant_call.cpp).
#pragma once

#include "ir/evaluate.h"
#include "ir/interpreter/memory.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace quadc::ir::interpreter {

/// Carries out a call of a function that the module only declares, and gives its value.
using ExternalCall = std::function<Word(FunctionId, std::span<const Word> arguments)>;

/// `Storage` has the operations of Memory. What cannot be executed throws a Fault without a position.
template <typename Storage>
class Machine {
public:
    Machine(const Module& module, Storage& memory, ExternalCall call_external)
        : module_(module), memory_(memory), call_external_(std::move(call_external)) {}

    /// Enters a defined function. When the outermost one has returned, `result` has its value.
    void enter(FunctionId id, std::span<const Word> arguments) {
        constexpr std::size_t deepest_call = 4'000'000;
        constexpr std::size_t most_slots = std::size_t{1} << 27; // in all the unfinished calls together
        const Function& function = module_.functions[id];
        const std::size_t first_slot = slot_stack_.size();
        if (callers_.size() > deepest_call || first_slot + function.temps.size() > most_slots) {
            throw Fault{fmt::format("stack overflow after {} unfinished calls; does the recursion of '{}' never end?",
                                    callers_.size(), function.name)};
        }
        now_ = {&function, first_slot, memory_.top(), entry_block, function.blocks[entry_block].quads.data()};
        slot_stack_.resize(first_slot + function.temps.size());
        for (const Object& local : function.locals) {
            slot_stack_.push_back(memory_.push(local));
        }
        slots_ = slot_stack_.data() + first_slot;
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            slots_[function.parameters[index].index()] = arguments[index];
        }
    }

    const std::optional<Word>& result() const { return result_; }
    const Function& running_function() const { return *now_.function; }
    const Quad& next() const { return *now_.next; }
    void step() { execute(*now_.next++); }

    /// Passes over the next quadruple, which is a call whose value is already known.
    void skip_call(Word value) { receive(*now_.next++, value); }

    /// The value of an operand in the running function.
    Word word(Operand operand) const {
        if (operand.is_temp()) {
            return slots_[operand.bits()];
        }
        if (operand.is_global()) {
            return memory_.address_of(operand.global());
        }
        return operand.is_local() ? slots_[now_.function->temps.size() + operand.bits()] : operand.bits();
    }

private:
    /// The activation record of an unfinished call. Its slots hold its temporaries, and then its locals' addresses.
    struct Activation {
        const Function* function;
        std::size_t first_slot;
        Word frame; ///< the top of memory before its locals were added
        BlockId block;
        const Quad* next;
    };

    std::int32_t integer(Operand operand) const { return static_cast<std::int32_t>(word(operand)); }
    float real(Operand operand) const { return std::bit_cast<float>(word(operand)); }
    Word element_address(const Quad& quad) const { return word(quad.arg1) + word(quad.arg2) * size_of(quad.type); }

    void assign(const Quad& quad, Word value) { slots_[quad.result.bits()] = value; }

    bool test(const Quad& quad) const {
        return quad.type == Type::F32 ? holds(quad.relation, real(quad.arg1), real(quad.arg2))
                                      : holds(quad.relation, integer(quad.arg1), integer(quad.arg2));
    }

    Word arithmetic(const Quad& quad) const {
        if (quad.type == Type::F32) {
            return std::bit_cast<Word>(apply(quad.op, real(quad.arg1), real(quad.arg2)));
        }
        const std::int32_t right = integer(quad.arg2);
        if (right == 0 && may_trap(quad.op)) {
            throw Fault{"division by zero"};
        }
        return apply(quad.op, integer(quad.arg1), right);
    }

    void execute(const Quad& quad) {
        switch (quad.op) {
        case Op::Copy:
        case Op::Cast: assign(quad, word(quad.arg1)); break;
        case Op::Compare: assign(quad, test(quad) ? 1 : 0); break;
        case Op::Select: assign(quad, word(now_.function->arguments(quad)[word(quad.arg1) != 0 ? 0 : 1])); break;
        case Op::IntToFloat: assign(quad, std::bit_cast<Word>(static_cast<float>(integer(quad.arg1)))); break;
        case Op::FloatToInt: assign(quad, truncate(real(quad.arg1))); break;
        case Op::Address: assign(quad, element_address(quad)); break;
        case Op::Load: assign(quad, memory_.load(quad.type, element_address(quad))); break;
        case Op::Store: memory_.store(quad.type, element_address(quad), word(quad.result)); break;
        case Op::Distance:
            assign(quad, static_cast<std::int32_t>(word(quad.arg1) - word(quad.arg2)) / int(size_of(quad.type)));
            break;
        case Op::Call: call(quad); break;
        case Op::Jump: jump(0); break;
        case Op::Branch: jump(test(quad) ? 0 : 1); break;
        case Op::Return: leave(word(quad.arg1)); break;
        default: assign(quad, arithmetic(quad)); break;
        }
    }

    /// Follows an edge. The phis at its end all read before any of them assigns.
    void jump(std::size_t way) {
        const BlockId from = now_.block;
        now_.block = now_.function->blocks[from].targets[way];
        now_.next = now_.function->blocks[now_.block].quads.data();
        if (now_.next->op != Op::Phi) {
            return;
        }
        values_.clear();
        for (const Quad* phi = now_.next; phi->op == Op::Phi; ++phi) {
            values_.push_back(word(std::ranges::find(now_.function->phi_inputs(*phi), from, &PhiInput::from)->value));
        }
        for (const Word value : values_) {
            assign(*now_.next++, value);
        }
    }

    void call(const Quad& quad) {
        values_.clear();
        for (const Operand argument : now_.function->arguments(quad)) {
            values_.push_back(word(argument));
        }
        const FunctionId callee = quad.arg1.function();
        if (module_.functions[callee].is_external()) {
            receive(quad, call_external_(callee, values_));
        } else {
            callers_.push_back(now_);
            enter(callee, values_);
        }
    }

    void receive(const Quad& call, Word value) {
        if (call.defined()) {
            assign(call, value);
        }
    }

    void leave(Word value) {
        if (callers_.empty()) {
            result_ = value;
            return;
        }
        memory_.pop_to(now_.frame);
        slot_stack_.resize(now_.first_slot);
        now_ = callers_.back();
        callers_.pop_back();
        slots_ = slot_stack_.data() + now_.first_slot;
        receive(*(now_.next - 1), value);
    }

    const Module& module_;
    Storage& memory_;
    const ExternalCall call_external_;
    Activation now_{};
    std::vector<Activation> callers_;
    std::vector<Word> slot_stack_;
    Word* slots_ = nullptr;    ///< of the running function
    std::vector<Word> values_; ///< on their way to parameters or phis
    std::optional<Word> result_;
};

} // namespace quadc::ir::interpreter
