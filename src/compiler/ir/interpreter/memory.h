// The interpreter's memory: the globals, and above them the frames' objects, growing upward.
#pragma once

#include "ir/interpreter.h"
#include "support/zeroed_memory.h"

#include <cstring>

namespace quadc::ir::interpreter {

/// Any value: an integer, a float's bits or an address.
using Word = std::uint32_t;

constexpr Word size_of(Type element) {
    return nominal_size(element);
}

/// An object's size, rounded up to whole words.
constexpr std::uint64_t size_of(const Object& object) {
    return (static_cast<std::uint64_t>(object.count) * size_of(object.element) + 3) / 4 * 4;
}

/// Each operation throws a Fault, without a position, if it cannot be done.
class Memory {
public:
    explicit Memory(const Module& module);

    Word address_of(GlobalId global) const { return global_addresses_[global]; }

    Word load(Type element, Word address) const {
        const std::uint8_t* bytes = at(address);
        Word value = *bytes;
        if (element != Type::I8) {
            std::memcpy(&value, bytes, sizeof value);
        }
        return value;
    }

    void store(Type element, Word address, Word value) {
        std::uint8_t* bytes = at(address);
        if (element == Type::I8) {
            *bytes = static_cast<std::uint8_t>(value);
        } else {
            std::memcpy(bytes, &value, sizeof value);
        }
    }

    /// Makes room for a local object on top of the stack, and returns its address.
    Word push(const Object& local);
    Word top() const { return top_; }
    void pop_to(Word top) { top_ = top; }

private:
    /// Some of the courses' programs read a little way outside an array, so a margin at each end is usable too.
    static constexpr Word margin = 1 << 15;
    static constexpr Word lowest = 1 << 15;

    std::uint8_t* at(Word address) const {
        if (address < lowest || address >= top_ + margin) {
            refuse(address);
        }
        return bytes_.get() + address;
    }

    [[noreturn]] static void refuse(Word address);

    IdVector<GlobalId, Word> global_addresses_;
    ZeroedMemory<std::uint8_t> bytes_;
    Word top_ = lowest + margin;
    Word highest_top_ = 0;
};

} // namespace quadc::ir::interpreter
