// What the C code around a scanner's rules defines: its macros, its functions and its variables.
//
// That code is the scanner's own, and that of the headers which it includes in quotes and which stand beside it. If
// an action calls a function that these do not define, the C, C++ and Bison files beside the scanner are searched too.
// A function that is found nowhere may do anything, such as call exit or yyrestart.
#pragma once

#include "lab/flex/flex_file.h"
#include "lab/flex/macros.h"

#include <deque>
#include <filesystem>
#include <memory>
#include <set>

namespace quadc::lab::grammar {

class Definitions {
public:
    /// Nothing is defined.
    Definitions() = default;

    /// Keeps views of the file. `folder` is where the scanner is.
    Definitions(const FlexFile& file, const std::filesystem::path& folder);
    Definitions(const Definitions&) = delete;
    Definitions& operator=(const Definitions&) = delete;

    const Macros& macros() const { return macros_; }
    bool has_function(std::string_view name) const { return functions_.contains(name); }
    bool is_variable(std::string_view name) const { return variables_.contains(name); }

    /// If the word at this place calls a function whose definition was not found, the name of that function.
    std::string_view unseen_callee(const Words& words, std::size_t at) const;

    /// If a function or macro can change the scan, directly or through others, the word by which it does, such as
    /// "input". Otherwise empty.
    std::string_view control_used_by(std::string_view name) const;

    /// True if that word is no part of Flex, but a function whose definition was not found.
    bool is_unseen(std::string_view control) const { return unseen_.contains(control); }

private:
    void read_code(std::string_view code, const std::filesystem::path& folder, bool is_conditional);
    void read_header(const std::filesystem::path& file, bool is_conditional);
    bool reaches_unseen(std::string_view code) const;
    void read_neighbours(const std::filesystem::path& folder);
    void find_functions(const Words& words);
    void find_variables(const Words& words, bool is_function_body);
    void find_controls();
    void spread_controls();

    std::deque<std::string> headers_;
    std::set<std::filesystem::path> included_;
    Macros macros_;
    std::multimap<std::string_view, Words> bodies_; ///< of functions and macros
    std::set<std::string_view> functions_;
    std::set<std::string_view> variables_;
    std::map<std::string_view, std::string_view> controls_;
    std::set<std::string_view> unseen_;
    std::unique_ptr<Definitions> neighbours_; ///< what the other source files define; it owns their text
    bool has_quadc_extra_ = false;            ///< yyextra is quadc's own syntax::Scanner
};

/// True if the word at this place reads or moves the scanner's input, changes its start condition, or ends the program.
bool is_control(const Words& words, std::size_t at);

} // namespace quadc::lab::grammar
