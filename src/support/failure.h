// The three ways in which quadc can fail, and the exit status of each.
// A fault with a place in a source file is a diagnostic instead: see diagnostics.h.
#pragma once

#include <stdexcept>

namespace quadc {

namespace exit_status {
constexpr int success = 0;
constexpr int bad_input = 1;
constexpr int bad_call = 2;
constexpr int internal_fault = 70;
} // namespace exit_status

/// The input is at fault.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The call is at fault, a file cannot be read or written, or a tool is missing.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// quadc is at fault.
struct InternalError : std::logic_error {
    using std::logic_error::logic_error;
};

} // namespace quadc
