// Errors and warnings that have a place in a source file. Each stage lists its messages once, in a messages.h.
#pragma once

#include "support/source.h"

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

namespace quadc {

/// One kind of diagnostic.
struct Message {
    std::string_view pattern; ///< its wording, with a {} for each argument
    char course_code = 0;     ///< its letter in the BUAA course's error.txt, if it has one

    template <typename... Arguments>
    std::string with(const Arguments&... arguments) const {
        return fmt::vformat(pattern, fmt::make_format_args(arguments...));
    }
};

enum class Severity : std::uint8_t { Error, Warning };

/// A second place that helps to explain a diagnostic.
struct Note {
    Range range;
    std::string text;
};

struct Diagnostic {
    Severity severity = Severity::Error;
    const Message* kind = nullptr;
    Range range;
    std::string text;
    std::string fix{}; ///< text to insert at the caret, shown beneath it
    std::vector<Note> notes{};

    template <typename... Arguments>
    Diagnostic& note(Range place, const Message& message, const Arguments&... arguments) {
        notes.push_back({place, message.with(arguments...)});
        return *this;
    }
};

/// Collects the diagnostics of one source file. A `Message` must outlive it.
class Diagnostics {
public:
    template <typename... Arguments>
    Diagnostic& error(Range range, const Message& message, const Arguments&... arguments) {
        return add({Severity::Error, &message, range, message.with(arguments...)});
    }

    template <typename... Arguments>
    Diagnostic& warning(Range range, const Message& message, const Arguments&... arguments) {
        return add({Severity::Warning, &message, range, message.with(arguments...)});
    }

    /// The reference is valid until the next diagnostic is added.
    Diagnostic& add(Diagnostic diagnostic);

    /// Sets a remark on the file as a whole, which is printed last.
    void advise(std::string text) { advice_ = std::move(text); }
    const std::string& advice() const { return advice_; }

    bool has_errors() const { return error_count_ > 0; }
    std::size_t error_count() const { return error_count_; }
    const std::vector<Diagnostic>& all() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
    std::size_t error_count_ = 0;
    std::string advice_;
};

/// "FILE:LINE:COLUMN: error: message", the line and a caret, for each diagnostic in order of place.
std::string render(const Diagnostics& diagnostics, const Source& source, bool in_colour = false);

/// Writes the diagnostics to standard error, in colour if that is a terminal.
void report(const Diagnostics& diagnostics, const Source& source);

} // namespace quadc
