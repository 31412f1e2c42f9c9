// Makes a Scanner of what Flex generates.
#pragma once

#include "syntax/scanner.h"

struct yy_buffer_state;

namespace quadc::syntax {

/// The functions of one reentrant Flex scanner.
struct FlexFunctions {
    int (*create)(Scanner* extra, void** state);
    yy_buffer_state* (*read_from)(char* buffer, std::size_t size, void* state);
    TokenKind (*match)(void* state);
    int (*destroy)(void* state);
};

std::unique_ptr<Scanner> make_flex_scanner(const ScanJob& job, const FlexFunctions& flex);

/// The .l file is at fault, and not the program. Throws InputError.
[[noreturn]] void fail_in_scanner(std::string_view problem);

} // namespace quadc::syntax
