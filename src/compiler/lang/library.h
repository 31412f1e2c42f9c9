// The functions that a program may call without defining them, as the source languages see them.
#pragma once

#include "ir/library.h"
#include "lang/dialect.h"
#include "lang/types.h"

#include <span>

namespace quadc::lang {

struct LibraryParameter {
    TypeId scalar{}; ///< no id where there is no parameter
    bool is_array = false;
};

struct LibraryFunction {
    /// What a call becomes.
    enum class Form : std::uint8_t {
        Call,         ///< a call of the routine
        CallWithLine, ///< the same, with the source line as its argument
        FloatLine,    ///< what `printf("%f\n", x)` becomes
        Formatted,    ///< what `printf` becomes
        Operation,    ///< one quadruple
    };

    std::string_view name;
    Set<Library> libraries;
    TypeId result;
    std::array<LibraryParameter, 2> parameters{};
    ir::Routine routine{};
    Form form = Form::Call;
    ir::Op op{};
};

std::span<const LibraryFunction> library_functions();

/// The name of the library's function for the first of those routines that it has; empty if it has none of them.
std::string_view library_name(Library library, std::initializer_list<ir::Routine> routines);

} // namespace quadc::lang
