// Looks at each quadruple before the interpreter executes it, and gives up by throwing a Fault. The values of calls are
// remembered, so a doubly recursive function costs only its distinct calls.
#include "ir/interpreter/constant_call.h"

#include "ir/interpreter/machine.h"

#include <map>

namespace quadc::ir {
namespace interpreter {
namespace {

void give_up_unless(bool is_allowed) {
    if (!is_allowed) {
        throw Fault{"the value is not known at compile time"};
    }
}

/// Holds only the call's own locals and the constants that it uses. The high bits of an address are the number of an
/// object, so each access is checked against that object's type and size. Globals come first, and 0 is not used.
class CheckedMemory {
public:
    explicit CheckedMemory(const Module& module) : module_(module) {}

    Word address_of(GlobalId id) {
        const auto [entry, is_new] = numbers_.try_emplace(id, globals_.size() + 1);
        if (is_new) {
            globals_.push_back(&module_.globals[id]);
            give_up_unless(entry->second < first_local && size_of(module_.globals[id]) < max_bytes);
        }
        return entry->second * max_bytes;
    }

    Word push(const Object& local) {
        const Word number = first_local + top();
        give_up_unless(number <= UINT32_MAX / max_bytes && size_of(local) < max_bytes);
        locals_.push_back({&local, std::vector<Word>(local.count)});
        return number * max_bytes;
    }
    Word top() const { return static_cast<Word>(locals_.size()); }
    void pop_to(Word top) { locals_.resize(top); }

    Word load(Type element, Word address) const {
        const Word index = index_at(element, address);
        const Word number = address / max_bytes;
        if (number >= first_local) {
            return truncated(element, locals_[number - first_local].values[index]);
        }
        const Global& global = *globals_[number - 1];
        give_up_unless(global.is_constant);
        return initial_value(global, index).bits();
    }

    void store(Type element, Word address, Word value) {
        const Word index = index_at(element, address);
        give_up_unless(address / max_bytes >= first_local);
        locals_[address / max_bytes - first_local].values[index] = value;
    }

    /// An index must not lead from one object into another. It may lead just past the end.
    void check_index(Type element, Word base, std::int32_t index) const {
        const std::int64_t place = std::int64_t{base % max_bytes / size_of(element)} + index;
        give_up_unless(place >= 0 && place <= object_at(element, base).count);
    }

private:
    static constexpr Word max_bytes = 1 << 20;
    static constexpr Word first_local = 1024;

    struct Local {
        const Object* object = nullptr;
        std::vector<Word> values{};
    };

    static Word truncated(Type element, Word value) { return element == Type::I8 ? value & UINT8_MAX : value; }

    /// Only a target knows the sizes of elements, so an object must be used with its own element type.
    const Object& object_at(Type element, Word address) const {
        const Word number = address / max_bytes;
        const bool is_local = number >= first_local;
        give_up_unless(is_local ? number - first_local < locals_.size() : number - 1 < globals_.size());
        const Object& object = is_local ? *locals_[number - first_local].object : *globals_[number - 1];
        give_up_unless(object.element == element);
        return object;
    }

    Word index_at(Type element, Word address) const {
        const Word index = address % max_bytes / size_of(element);
        give_up_unless(index < object_at(element, address).count);
        return index;
    }

    const Module& module_;
    std::map<GlobalId, Word> numbers_;
    std::vector<const Global*> globals_;
    std::vector<Local> locals_;
};

/// Whether an address would be compared, converted, stored or returned.
bool exposes_address(const Quad& quad, const Function& function) {
    const bool only_passes_value = quad.op == Op::Copy || quad.op == Op::Select;
    return (quad.type == Type::Ptr && !only_passes_value) || quad.op == Op::Distance ||
           (quad.op == Op::Cast && function.type_of(quad.arg1) == Type::Ptr);
}

class CallEvaluator {
public:
    CallEvaluator(const Module& module, std::int64_t& steps_left)
        : module_(module), steps_left_(steps_left), memory_(module),
          machine_(module, memory_, [](FunctionId, std::span<const Word>) -> Word { throw Fault{}; }) {}

    Word evaluate(FunctionId callee, std::span<const Operand> arguments) {
        const Key key = key_of(callee, arguments);
        begin_call(key);
        machine_.enter(callee, key.second);
        while (!machine_.result()) {
            charge(1);
            step();
        }
        return *machine_.result();
    }

private:
    using Key = std::pair<FunctionId, std::vector<Word>>;

    void charge(std::int64_t steps) { give_up_unless((steps_left_ -= steps) >= 0); }

    Key key_of(FunctionId callee, std::span<const Operand> arguments) const {
        Key key{callee, {}};
        for (const Operand argument : arguments) {
            key.second.push_back(machine_.word(argument));
        }
        return key;
    }

    /// Making an activation record takes time too.
    void begin_call(Key key) {
        const Function& callee = module_.functions[key.first];
        give_up_unless(!callee.is_external());
        charge(static_cast<std::int64_t>(callee.parameters.size() + callee.temps.size() / 8));
        for (const Object& local : callee.locals) {
            charge(local.count);
        }
        unfinished_.push_back(std::move(key));
    }

    /// A function that is given an array may depend on its contents, so its value is not remembered.
    void end_call(Word value) {
        const Function& function = machine_.running_function();
        const auto is_pointer = [&](TempId parameter) { return function.type_of(parameter) == Type::Ptr; };
        if (std::ranges::none_of(function.parameters, is_pointer)) {
            values_.emplace(std::move(unfinished_.back()), value);
        }
        unfinished_.pop_back();
    }

    void step() {
        const Quad& quad = machine_.next();
        const Function& function = machine_.running_function();
        give_up_unless(!exposes_address(quad, function));
        if (quad.op == Op::Address || quad.op == Op::Load || quad.op == Op::Store) {
            const auto index = static_cast<std::int32_t>(machine_.word(quad.arg2));
            memory_.check_index(quad.type, machine_.word(quad.arg1), index);
        } else if (quad.op == Op::Return) {
            end_call(machine_.word(quad.arg1));
        } else if (quad.op == Op::Call) {
            Key key = key_of(quad.arg1.function(), function.arguments(quad));
            if (const auto known = values_.find(key); known != values_.end()) {
                machine_.skip_call(known->second);
                return;
            }
            begin_call(std::move(key));
        }
        machine_.step();
    }

    const Module& module_;
    std::int64_t& steps_left_;
    CheckedMemory memory_;
    Machine<CheckedMemory> machine_;
    std::vector<Key> unfinished_;
    std::map<Key, Word> values_;
};

} // namespace
} // namespace interpreter

std::optional<Operand> evaluate_call(const Module& module, FunctionId callee, std::span<const Operand> arguments,
                                     std::int64_t& steps_left) {
    try {
        const interpreter::Word value = interpreter::CallEvaluator(module, steps_left).evaluate(callee, arguments);
        return module.functions[callee].return_type == Type::F32 ? Operand::real(std::bit_cast<float>(value))
                                                                 : Operand::integer(static_cast<std::int32_t>(value));
    } catch (const Fault&) {
        return std::nullopt;
    }
}

} // namespace quadc::ir
