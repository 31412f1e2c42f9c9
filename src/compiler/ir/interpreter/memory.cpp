// Lays out memory. The system supplies only the pages that a program touches.
#include "ir/interpreter/memory.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::ir::interpreter {

Memory::Memory(const Module& module) {
    constexpr std::uint64_t address_space = (std::uint64_t{1} << 32) - 2 * margin;
    constexpr std::uint64_t room_for_recursion = 512 << 20;

    std::uint64_t end = top_;
    for (const Global& global : module.globals) {
        global_addresses_.add(static_cast<Word>(end));
        end += size_of(global);
    }
    if (end > address_space) {
        throw Fault{"the globals need more than the interpreter's 4 GiB of memory"};
    }
    top_ = static_cast<Word>(end);

    std::uint64_t frames = 0;
    for (const Function& function : module.functions) {
        for (const Object& local : function.locals) {
            frames += size_of(local);
        }
    }
    highest_top_ = static_cast<Word>(std::min(end + (frames > 0 ? frames + room_for_recursion : 0), address_space));
    bytes_ = zeroed_memory<std::uint8_t>(std::size_t{highest_top_} + margin + sizeof(Word));

    for (const GlobalId id : module.globals.ids()) {
        const Global& global = module.globals[id];
        for (const InitialValue& initial : global.initial) {
            store(global.element, address_of(id) + initial.index * size_of(global.element), initial.value.bits());
        }
    }
}

Word Memory::push(const Object& local) {
    const std::uint64_t bytes = size_of(local);
    if (bytes > highest_top_ - top_) {
        throw Fault{"stack overflow: there is no room for this call's local arrays; does a recursion never end?"};
    }
    const Word address = top_;
    top_ += static_cast<Word>(bytes);
    return address;
}

void Memory::refuse(Word address) {
    throw Fault{fmt::format("address 0x{:08x} is outside memory; is an index out of range?", address)};
}

} // namespace quadc::ir::interpreter
