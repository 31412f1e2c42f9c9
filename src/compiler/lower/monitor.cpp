// Keeps what the checks need to know: where each object lies, which cells have no value yet, and which were touched by
// the earlier operands of the expressions that are still being evaluated.
#include "lower/monitor.h"

#include "ir/overflow.h"
#include "lower/checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace quadc::lower {
namespace {

using Address = std::uint64_t;

/// Advances at each operand and each declaration. Nothing happens at 0.
using Time = std::uint64_t;

/// Finds operands that interfere: one writes a cell that another reads or writes, so that their order matters.
class OrderChecker {
public:
    Time tick() { return ++now_; }
    void begin() { groups_.push_back({tick(), now_}); }
    void next() { groups_.back().operand_start = tick(); }

    /// The fault waits until here, so that it is shown at the expression and not deep inside some call.
    void end() {
        if (const std::string_view conflict = groups_.back().conflict; !conflict.empty()) {
            throw ir::Fault{fmt::format("this depends on the order in which its operands are evaluated: {}", conflict)};
        }
        groups_.pop_back();
        if (groups_.empty() && !uses_.empty()) {
            uses_ = {};
        }
    }

    /// Whatever used the address before `created` was another object.
    void touch(Address cell, bool writes, Time created, std::string_view conflict) {
        if (groups_.empty()) {
            return;
        }
        Use& use = uses_[cell];
        Group* const reader = use.read >= created ? conflict_at(use.read) : nullptr;
        Group* const writer = use.written >= created ? conflict_at(use.written) : nullptr;
        if (writer != nullptr || (writes && reader != nullptr)) {
            (writer != nullptr ? writer : reader)->conflict = conflict;
        }
        if (writes) {
            use.written = now_;
        } else if (reader == nullptr) {
            // Otherwise the earlier operand's read is kept, since it conflicts with every write that this one would.
            use.read = now_;
        }
    }

private:
    /// The operands of one operator or call.
    struct Group {
        Time start;
        Time operand_start; ///< of the one being evaluated
        std::string_view conflict{};
    };

    struct Use {
        Time read = 0;
        Time written = 0;
    };

    /// The unfinished group that was evaluating an earlier operand at that time, or null.
    Group* conflict_at(Time time) {
        const auto after = std::ranges::upper_bound(groups_, time, {}, &Group::start);
        return after != groups_.begin() && time < after[-1].operand_start ? &after[-1] : nullptr;
    }

    Time now_ = 0;
    std::vector<Group> groups_;
    std::unordered_map<Address, Use> uses_;
};

void check_arithmetic(Op op, std::int64_t left, std::int64_t right) {
    if ((op == Op::Shl || op == Op::Shr) && (right < 0 || right > 31)) {
        throw ir::Fault{fmt::format("a shift by {} places; it must be by 0 to 31", right)};
    }
    if ((op == Op::Div || op == Op::Rem) && right == 0) {
        throw ir::Fault{"division by zero"};
    }
    if (op == Op::FloorDiv && right != 0 && left % right != 0 && (left < 0) != (right < 0)) {
        throw ir::Fault{fmt::format("{} / {} is {} where division rounds toward zero, but {} where it rounds down",
                                    left, right, left / right, left / right - 1)};
    }
    if (ir::overflows(op, left, right)) {
        const std::string sum =
            op == Op::Neg ? fmt::format("-({})", left) : fmt::format("{} {} {}", left, info(op).spelling, right);
        throw ir::Fault{fmt::format("signed overflow: {} does not fit in an int", sum)};
    }
}

class CheckedRun {
public:
    explicit CheckedRun(const ir::Module& module) {
        for (const ir::Function& function : module.functions) {
            checks_.add(static_cast<Check>(std::ranges::find(check_names, function.name) - check_names.begin()));
        }
    }

    void operator()(ir::FunctionId function, std::span<const std::uint32_t> words) {
        try {
            perform(checks_[function], words);
        } catch (ir::Fault& fault) {
            if (skipped_since() != 0) {
                fault.text += "; a short circuit would avoid this, but the language does not promise one";
            }
            throw;
        }
    }

private:
    void perform(Check check, std::span<const std::uint32_t> words) {
        const auto integer = [&](std::size_t index) { return static_cast<std::int32_t>(words[index]); };
        switch (check) {
        case Check::Global:
        case Check::Local: add_object(words[0], words[1], check == Check::Local); break;
        case Check::Read:
        case Check::Write: access(words[0], integer(1), integer(2), integer(3), check == Check::Write); break;
        case Check::Index: check_index(integer(0), integer(1)); break;
        case Check::Bounds: check_bounds(integer(0), integer(1), integer(2)); break;
        case Check::Copy: copy(words[0], words[1], integer(2), integer(3)); break;
        case Check::Arithmetic: check_arithmetic(static_cast<Op>(words[0]), integer(1), integer(2)); break;
        case Check::Divisor: demand(std::bit_cast<float>(words[0]) != 0, "division by zero"); break;
        case Check::Truncation: check_truncation(std::bit_cast<float>(words[0])); break;
        case Check::NoResult: lacks_result_ = true; break;
        case Check::Result:
            demand(!std::exchange(lacks_result_, false) || words[0] == 0,
                   "this call's value is used, but the function ended without a 'return'");
            break;
        case Check::Input: touch(input_cell, true, 0, "two of them read input"); break;
        case Check::Output: touch(output_cell, true, 0, "two of them write output"); break;
        case Check::BeginOperands: order_.begin(); break;
        case Check::NextOperand: order_.next(); break;
        case Check::EndOperands: order_.end(); break;
        case Check::Character:
            check_ascii(integer(0), "this char is {}, but the language promises only 0 to 127");
            break;
        case Check::InputCharacter: check_input_character(integer(0)); break;
        case Check::FormatText:
            touch(output_cell, true, 0, "an argument writes output, and the format begins with text");
            break;
        case Check::MainResult: demand(words[0] == 0, "in this language 'main' must return 0"); break;
        case Check::Ordering: check_ordering(integer(0), integer(1)); break;
        case Check::BeginRight: right_operands_.push_back(words[0] != 0 ? order_.tick() : skipped_since()); break;
        case Check::EndRight: right_operands_.pop_back(); break;
        default: throw ir::Fault{"this function is declared but not defined"};
        }
    }

    struct Extent {
        Address end;
        Time created;
    };

    /// No object lies this low.
    static constexpr Address input_cell = 0;
    static constexpr Address output_cell = 1;

    static void demand(bool holds, const char* otherwise) {
        if (!holds) {
            throw ir::Fault{otherwise};
        }
    }

    static void check_input_character(std::int32_t code) {
        if (code == -1) {
            throw ir::Fault{.text = "this reads a character, but the input has ended", .lacks_input = true};
        }
        check_ascii(code, "this reads the byte {}, but the language promises only 0 to 127");
    }

    static void check_ascii(std::int32_t code, std::string_view otherwise) {
        if (code < 0 || code > 127) {
            throw ir::Fault{fmt::format(fmt::runtime(otherwise), code)};
        }
    }

    /// The original TINY compiler compares by subtracting, and either number may be the first.
    static void check_ordering(std::int32_t left, std::int32_t right) {
        if (ir::overflows(Op::Sub, left, right) || ir::overflows(Op::Sub, right, left)) {
            throw ir::Fault{fmt::format("the difference of {} and {} overflows, so a compiler that compares by "
                                        "subtracting may get the wrong answer",
                                        left, right)};
        }
    }

    /// When the operand began that a short circuit would have skipped; 0 if none is being evaluated.
    Time skipped_since() const { return right_operands_.empty() ? 0 : right_operands_.back(); }

    void touch(Address cell, bool writes, Time created, std::string_view conflict) {
        demand(!writes || created >= skipped_since(), "this has a side effect");
        order_.touch(cell, writes, created, conflict);
    }

    static void check_index(std::int32_t index, std::int32_t length) {
        if (index < 0 || index >= length) {
            throw ir::Fault{fmt::format("the index {} is outside an array of length {}", index, length)};
        }
    }

    static void check_bounds(std::int32_t index, std::int32_t low, std::int32_t high) {
        if (index < low || index > high) {
            throw ir::Fault{fmt::format("the index {} is outside the array's bounds, {}..{}", index, low, high)};
        }
    }

    static void check_truncation(float value) {
        if (!lang::fits_int(value)) {
            throw ir::Fault{fmt::format("the float {} is outside the range of int", value)};
        }
    }

    /// It replaces the dead objects of earlier calls that lay in the same place.
    void add_object(Address start, Address bytes, bool is_local) {
        const Address end = start + bytes;
        objects_.erase(objects_.upper_bound(start), objects_.upper_bound(end));
        objects_[start] = {end, is_local ? order_.tick() : 0};
        if (is_local) {
            is_unset_.resize(std::max<std::size_t>(is_unset_.size(), end));
            std::fill_n(is_unset_.begin() + static_cast<std::ptrdiff_t>(start), bytes, true);
        }
    }

    /// Checks that a cell lies in the object that `base` points into, notes its use, and returns its address. Every
    /// object has a spare cell after it, so a pointer just past its end still belongs to it.
    Address use_cell(Address base, std::int64_t index, std::int64_t cell_bytes, bool writes) {
        auto object = objects_.upper_bound(base);
        demand(object != objects_.begin() && base <= (--object)->second.end, "this pointer points to no object");
        const auto start = static_cast<std::int64_t>(object->first);
        const auto end = static_cast<std::int64_t>(object->second.end);
        const std::int64_t cell = static_cast<std::int64_t>(base) + index * cell_bytes;
        if (cell < start || cell >= end) {
            throw ir::Fault{fmt::format("this index reaches element {} of an array of length {}",
                                        (cell - start) / cell_bytes, (end - start) / cell_bytes)};
        }
        touch(cell, writes, object->second.created, "one changes a variable that another uses");
        return cell;
    }

    bool is_unset(Address cell) const { return cell < is_unset_.size() && is_unset_[cell]; }

    void access(Address base, std::int64_t index, std::int64_t cell_bytes, std::int64_t count, bool writes) {
        for (std::int64_t step = 0; step < count; ++step) {
            if (const Address cell = use_cell(base, index + step, cell_bytes, writes); is_unset(cell)) {
                demand(writes, "this is uninitialised: it is read before it has been given a value");
                is_unset_[cell] = false;
            }
        }
    }

    /// The copy of a cell that has no value has none either.
    void copy(Address to, Address from, std::int64_t cell_bytes, std::int64_t count) {
        for (std::int64_t index = 0; index < count; ++index) {
            const bool lacks_value = is_unset(use_cell(from, index, cell_bytes, false));
            if (const Address cell = use_cell(to, index, cell_bytes, true); lacks_value != is_unset(cell)) {
                is_unset_.resize(std::max<std::size_t>(is_unset_.size(), cell + 1));
                is_unset_[cell] = lacks_value;
            }
        }
    }

    IdVector<ir::FunctionId, Check> checks_;
    std::map<Address, Extent> objects_;
    std::vector<bool> is_unset_; ///< by address
    OrderChecker order_;
    std::vector<Time> right_operands_; ///< `skipped_since` for each right operand of && or || that is being evaluated
    bool lacks_result_ = false;
};

} // namespace

bool is_check(const ir::Function& function) {
    return function.is_external() && function.position == no_offset &&
           std::ranges::count(check_names, function.name) > 0;
}

ir::ExternalHandler monitor_for(const ir::Module& module) {
    return std::ranges::any_of(module.functions, is_check) ? CheckedRun(module) : ir::ExternalHandler();
}

} // namespace quadc::lower
