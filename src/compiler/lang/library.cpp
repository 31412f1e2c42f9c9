// The table of library functions.
#include "lang/library.h"

namespace quadc::lang {
namespace {

using ir::Routine;
using Form = LibraryFunction::Form;

constexpr LibraryParameter an_int{int_type};
constexpr LibraryParameter a_char{char_type};
constexpr LibraryParameter a_float{float_type};
constexpr LibraryParameter ints{int_type, true};
constexpr LibraryParameter floats{float_type, true};
constexpr LibraryParameter characters{char_type, true};

constexpr Set<Library> in_runtime{Library::Runtime};
constexpr Set<Library> in_course{Library::Course, Library::CourseWithCharacters};
constexpr Set<Library> in_2026{Library::Course2026};
constexpr Set<Library> in_sysy{Library::Everything, Library::Runtime};
constexpr Set<Library> in_contest = in_sysy + Set{Library::Contest};
constexpr Set<Library> with_timers = in_contest + Set{Library::ContestIntegers};
constexpr Set<Library> in_most = with_timers + Set{Library::Prototyped};

constexpr LibraryFunction operation(std::string_view name, TypeId result, std::array<LibraryParameter, 2> parameters,
                                    ir::Op op) {
    return {name, in_runtime, result, parameters, {}, Form::Operation, op};
}

constexpr std::array library_table{
    LibraryFunction{"getint", in_most, int_type, {}, Routine::GetInt},
    LibraryFunction{"getint", in_course, int_type, {}, Routine::GetIntLine},
    LibraryFunction{"getch", in_most, int_type, {}, Routine::GetChar},
    LibraryFunction{"getchar", in_sysy + Set{Library::CourseWithCharacters}, int_type, {}, Routine::GetChar},
    LibraryFunction{"getfloat", in_contest, float_type, {}, Routine::GetFloat},
    LibraryFunction{"getarray", in_most, int_type, {ints}, Routine::GetArray},
    LibraryFunction{"getfarray", in_contest, int_type, {floats}, Routine::GetFloatArray},
    LibraryFunction{"putint", in_most, void_type, {an_int}, Routine::PutInt},
    LibraryFunction{"putch", in_most, void_type, {an_int}, Routine::PutChar},
    LibraryFunction{"putfloat", in_contest, void_type, {a_float}, Routine::PutFloat},
    LibraryFunction{"putarray", in_most, void_type, {an_int, ints}, Routine::PutArray},
    LibraryFunction{"putfarray", in_contest, void_type, {an_int, floats}, Routine::PutFloatArray},
    LibraryFunction{"putf", in_contest, void_type, {}, {}, Form::Formatted},
    LibraryFunction{"starttime", with_timers, void_type, {}, Routine::StartTime, Form::CallWithLine},
    LibraryFunction{"stoptime", with_timers, void_type, {}, Routine::StopTime, Form::CallWithLine},

    LibraryFunction{"read", {Library::ReadWrite}, int_type, {}, Routine::Read},
    LibraryFunction{"write", {Library::ReadWrite}, int_type, {an_int}, Routine::Write},

    LibraryFunction{"get_int", in_2026, int_type, {}, Routine::GetIntLine},
    LibraryFunction{"get_char", in_2026, char_type, {}, Routine::GetChar},
    LibraryFunction{"get_string", in_2026, void_type, {characters, an_int}, Routine::GetLine},
    LibraryFunction{"put_int", in_2026, void_type, {an_int}, Routine::PutInt},
    LibraryFunction{"put_char", in_2026, void_type, {a_char}, Routine::PutChar},
    LibraryFunction{"put_string", in_2026, void_type, {characters}, Routine::PutString},

    LibraryFunction{"input", {Library::CMinus}, int_type, {}, Routine::Read},
    LibraryFunction{"output", {Library::CMinus}, void_type, {an_int}, Routine::Write},
    LibraryFunction{"outputFloat", {Library::CMinus}, void_type, {a_float}, Routine::PutFixed, Form::FloatLine},

    LibraryFunction{"getint_line", in_runtime, int_type, {}, Routine::GetIntLine},
    LibraryFunction{"putstr", in_runtime, void_type, {characters}, Routine::PutString},
    LibraryFunction{"put_fixed", in_runtime, void_type, {a_float, an_int}, Routine::PutFixed},
    LibraryFunction{"_sysy_starttime", in_runtime, void_type, {an_int}, Routine::StartTime},
    LibraryFunction{"_sysy_stoptime", in_runtime, void_type, {an_int}, Routine::StopTime},
    LibraryFunction{"minic_read", in_runtime, int_type, {}, Routine::Read},
    LibraryFunction{"minic_write", in_runtime, void_type, {an_int}, Routine::Write},
    operation("bit_and", int_type, {an_int, an_int}, ir::Op::And),
    operation("bit_or", int_type, {an_int, an_int}, ir::Op::Or),
    operation("bit_xor", int_type, {an_int, an_int}, ir::Op::Xor),
    operation("shift_left", int_type, {an_int, an_int}, ir::Op::Shl),
    operation("shift_right", int_type, {an_int, an_int}, ir::Op::Shr),
    operation("shift_right_logical", int_type, {an_int, an_int}, ir::Op::ShrLogical),
    operation("float_bits", int_type, {a_float}, ir::Op::Cast),
    operation("float_from_bits", float_type, {an_int}, ir::Op::Cast),
};

} // namespace

std::span<const LibraryFunction> library_functions() {
    return library_table;
}

std::string_view library_name(Library library, std::initializer_list<Routine> routines) {
    for (const Routine routine : routines) {
        for (const LibraryFunction& function : library_table) {
            if (function.form == Form::Call && function.routine == routine && function.libraries.contains(library)) {
                return function.name;
            }
        }
    }
    return {};
}

} // namespace quadc::lang
