// Where the printed code keeps the quadruples' globals, locals and variables. The debugger and
// `--emit frames` ask for this.
#pragma once

#include "ir/module.h"

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace quadc::codegen {

/// An address, in whatever the machine's addresses count.
struct Storage {
    enum class Base : std::uint8_t {
        Zero,
        Label,
        Frame, ///< the value that the stack pointer had when the function was entered
    };

    Base base = Base::Zero;
    std::int64_t offset = 0;
    std::string label{};
};

struct StorageMap {
    /// Of one function. What its code never uses may be missing.
    struct Frame {
        std::unordered_map<ir::LocalId, Storage> locals{};
        std::unordered_map<ir::TempId, Storage> temps{}; ///< only at level 0, where a variable has one place
        std::vector<std::optional<Storage>> slots{};     ///< by the numbers of the machine code's slots
        std::int64_t size = 0;
    };

    IdVector<ir::GlobalId, Storage> globals{};
    IdVector<ir::FunctionId, Frame> frames{};
    int int_size = 4; ///< the size of an int or a float; a char has size 1
    int pointer_size = 4;
    std::vector<std::string_view> register_names{}; ///< by the numbers of the physical registers
};

} // namespace quadc::codegen
