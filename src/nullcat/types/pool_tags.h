// The facts of the class-file format that its reader and its writer share (JVMS 4.1 and 4.4).
#pragma once

#include <cstdint>

namespace quadc::nullcat {

constexpr std::uint32_t class_file_magic = 0xCAFEBABE;

enum class PoolTag : std::uint8_t {
    None = 0, ///< entry 0, and the second half of a long or a double
    Utf8 = 1,
    Integer = 3,
    Float = 4,
    Long = 5,
    Double = 6,
    Class = 7,
    String = 8,
    Field = 9,
    Method = 10,
    InterfaceMethod = 11,
    NameAndType = 12,
    MethodHandle = 15,
    MethodType = 16,
    Dynamic = 17,
    InvokeDynamic = 18,
    Module = 19,
    Package = 20,
};

} // namespace quadc::nullcat
