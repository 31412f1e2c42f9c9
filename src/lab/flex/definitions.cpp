// The code is read word by word, and not parsed. This may find too much, which only makes an action count as
// not certain.
#include "lab/flex/definitions.h"

#include "lab/flex/calls.h"
#include "support/files.h"
#include "support/limits.h"

#include <algorithm>
#include <fstream>

namespace quadc::lab::grammar {
namespace {

constexpr std::size_t most_headers = 200;
constexpr std::size_t most_neighbour_bytes = std::size_t{2} << 20;

/// The members of syntax::Scanner and of its dialect that only answer a question or report an error.
constexpr std::string_view quadc_extra_members =
    "report open_comment report_open_comment report_half_operator check_character check_string dialect has_extension";

constexpr std::string_view control_names =
    "BEGIN REJECT yyterminate throw yyin yy_start yy_c_buf_p YY_FLUSH_BUFFER YY_NEW_FILE YY_CURRENT_BUFFER";

constexpr std::string_view control_functions =
    "input yyinput unput yyunput yyless yymore yy_push_state yy_pop_state yy_set_bol yyrestart yyset_in yylex "
    "yy_switch_to_buffer yypush_buffer_state yypop_buffer_state yy_flush_buffer yy_scan_string yy_scan_bytes "
    "yy_scan_buffer switch_streams exit _exit _Exit abort longjmp siglongjmp YY_FATAL_ERROR LexerError";

bool is_member_at(const Words& words, std::size_t at) {
    return at > 0 && (words[at - 1] == "." || words[at - 1] == "->");
}

/// The C, C++ and Bison files in a folder, in the order of their names.
std::set<std::filesystem::path> source_files_in(const std::filesystem::path& folder) {
    std::set<std::filesystem::path> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        if (is_listed(".c .cc .cpp .cxx .y .yy .ypp", entry.path().extension().string()) &&
            entry.is_regular_file(ignored) && std::ifstream(entry.path()).is_open()) {
            files.insert(entry.path());
        }
    }
    return files;
}

/// The code that a person wrote: none in the output of Flex or Bison, and in a grammar all but the rules.
std::string handwritten_code(std::string text) {
    if (text.find("#define FLEX_SCANNER") != not_found || text.find("A Bison parser, made by") != not_found) {
        return "";
    }
    if (const std::size_t rules = text.find("%%\n"); rules != not_found && (rules == 0 || text[rules - 1] == '\n')) {
        text.erase(rules, text.find("\n%%", rules) - rules);
    }
    return text;
}

/// The place of the block that makes a name and its parentheses a definition, or the number of words.
/// Before the block may stand `const`, a constructor's initialisers, or parameters in the old style.
std::size_t function_block(const Words& words, std::size_t after_parameters) {
    const std::string_view next = word_at(words, after_parameters);
    if (next.empty() || !(is_letter(next.front()) || is_listed("{ : ->", next))) {
        return words.size();
    }
    std::size_t open = after_parameters;
    bool has_semicolon = false;
    for (; open < words.size() && words[open] != "{"; ++open) {
        has_semicolon |= words[open] == ";";
    }
    return has_semicolon && words[open - 1] != ";" ? words.size() : open;
}

} // namespace

bool is_control(const Words& words, std::size_t at) {
    if (!is_letter(words[at].front())) {
        return false;
    }
    const bool is_call = word_at(words, at + 1) == "(" && (!is_member_at(words, at) || words[at].starts_with("yy"));
    return is_listed(control_names, words[at]) || (is_call && is_listed(control_functions, words[at]));
}

Definitions::Definitions(const FlexFile& file, const std::filesystem::path& folder) {
    for (const std::string* code : {&file.preamble, &file.entry_code, &file.epilogue}) {
        read_code(*code, folder, false);
    }
    for (const FlexRule& rule : file.rules) {
        find_variables(c_words(rule.code), true);
    }
    // Without a type for yyextra, only quadc itself can build a scanner that calls its members.
    has_quadc_extra_ = !file.options.contains("extra-type") && !macros_.defines("YY_EXTRA_TYPE");
    find_controls();
    if (reaches_unseen("YY_USER_INIT YY_USER_ACTION YY_BREAK yywrap") || reaches_unseen(file.entry_code) ||
        std::ranges::any_of(file.rules, [&](const FlexRule& rule) { return reaches_unseen(rule.code); })) {
        read_neighbours(folder);
        find_controls();
    }
}

std::string_view Definitions::unseen_callee(const Words& words, std::size_t at) const {
    const std::string_view name = callee_at(words, at);
    if (name.empty() || bodies_.contains(name) || is_control(words, at)) {
        return "";
    }
    const Words object = slice(words, at - std::min<std::size_t>(at, 6), at);
    const bool is_of_extra = (at > 1 && words[at - 2] == "yyextra" && words[at - 1] == "->") ||
                             object == Words{"yyextra", "->", "dialect", "(", ")", "."};
    return has_quadc_extra_ && is_of_extra && is_listed(quadc_extra_members, name) ? "" : name;
}

bool Definitions::reaches_unseen(std::string_view code) const {
    const Words words = c_words(code);
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (!unseen_callee(words, at).empty() || is_unseen(control_used_by(words[at]))) {
            return true;
        }
    }
    return false;
}

/// Which of these files are linked is not known, so every definition of a name counts.
void Definitions::read_neighbours(const std::filesystem::path& folder) {
    neighbours_ = std::make_unique<Definitions>();
    std::uintmax_t bytes = 0;
    for (const std::filesystem::path& file : source_files_in(folder)) {
        bytes += std::filesystem::file_size(file);
        if (bytes > most_neighbour_bytes) {
            return;
        }
        const std::string text = handwritten_code(std::string(Source::load(file).text()));
        neighbours_->read_code(neighbours_->headers_.emplace_back(text), folder, false);
    }
    for (const auto& [name, body] : neighbours_->bodies_) {
        // These belong to another scanner, or are this one's macros, which it has read for itself.
        if (is_listed("yylex yywrap", name) || macros_.defines(name)) {
            continue;
        }
        bodies_.emplace(name, body);
        if (neighbours_->has_function(name)) {
            functions_.insert(name);
        }
    }
}

std::string_view Definitions::control_used_by(std::string_view name) const {
    const auto found = controls_.find(name);
    return found == controls_.end() ? "" : found->second;
}

void Definitions::read_code(std::string_view code, const std::filesystem::path& folder, bool is_conditional) {
    const Words words = c_words(code);
    const auto offset_of = [&](std::string_view word) { return static_cast<std::size_t>(word.data() - code.data()); };
    // A header's include guard is no condition.
    const bool has_guard =
        word_at(words, 1) == "ifndef" && word_at(words, 4) == "define" && words[2] == word_at(words, 5);
    int depth = has_guard && !included_.empty() ? -1 : 0;
    Words plain;
    for (std::size_t at = 0; at < words.size();) {
        if (words[at] != "#") {
            plain.push_back(words[at++]);
            continue;
        }
        Words directive;
        for (const std::size_t end = end_of_directive(code, offset_of(words[at]));
             at < words.size() && offset_of(words[at]) < end; ++at) {
            directive.push_back(words[at]);
        }
        const std::string_view kind = word_at(directive, 1);
        depth += kind.starts_with("if") ? 1 : kind == "endif" ? -1 : 0;
        if (kind == "include" && word_at(directive, 2).starts_with('"')) {
            read_header(folder / unquoted(directive[2]), is_conditional || depth > 0);
        } else if ((kind == "define" || kind == "undef") && directive.size() > 2) {
            macros_.note(directive, is_conditional || depth > 0);
            bodies_.emplace(directive[2], slice(directive, 3, directive.size()));
        }
    }
    find_functions(plain);
    find_variables(plain, false);
}

void Definitions::read_header(const std::filesystem::path& file, bool is_conditional) {
    std::error_code ignored;
    if (included_.size() < most_headers && std::filesystem::is_regular_file(file, ignored) &&
        included_.insert(std::filesystem::canonical(file, ignored)).second) {
        read_code(headers_.emplace_back(read_file(file, limits::source_bytes)), file.parent_path(), is_conditional);
    }
}

/// A definition is a name, parentheses and a block.
void Definitions::find_functions(const Words& words) {
    for (std::size_t at = 0; at + 1 < words.size(); ++at) {
        if (!is_letter(words[at].front()) || words[at + 1] != "(" || is_c_keyword(words[at])) {
            continue;
        }
        const std::size_t after_parameters = closing_bracket(words, at + 1) + 1;
        const std::size_t open = function_block(words, after_parameters);
        if (open == words.size()) {
            continue;
        }
        const std::size_t close = closing_bracket(words, open);
        functions_.insert(words[at]);
        find_variables(bodies_.emplace(words[at], slice(words, open, close))->second, true);
        at = open == after_parameters ? close : at;
    }
}

/// A variable is declared with a type, as in `int last;`, or assigned in a function.
void Definitions::find_variables(const Words& words, bool is_function_body) {
    bool is_constant = false;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string_view before = at > 0 ? words[at - 1] : ";";
        is_constant = is_listed("const constexpr enum", words[at]) || (is_constant && !is_listed("; ) }", words[at]));
        const std::string_view next = word_at(words, at + 1);
        const bool is_declared = is_letter(before.front()) && !is_listed("return else case goto BEGIN", before) &&
                                 (next == ";" || next == "=" || next == ",");
        const bool is_assigned = next == "=" && word_at(words, at + 2) != "=" && !is_member_at(words, at);
        if (is_function_body ? is_declared || is_assigned : is_declared && !is_constant) {
            variables_.insert(words[at]);
        }
    }
}

void Definitions::find_controls() {
    controls_.clear();
    unseen_.clear();
    spread_controls();
    // A use of input() is a better reason than a definition that is missing, so these come second.
    for (const auto& [name, body] : bodies_) {
        for (std::size_t at = 0; at < body.size() && !controls_.contains(name); ++at) {
            if (const std::string_view callee = unseen_callee(body, at); !callee.empty()) {
                unseen_.insert(callee);
                controls_[name] = callee;
            }
        }
    }
    spread_controls();
}

void Definitions::spread_controls() {
    for (bool changed = true; changed;) {
        changed = false;
        for (const auto& [name, body] : bodies_) {
            for (std::size_t at = 0; at < body.size() && !controls_.contains(name); ++at) {
                // In a macro, these leave the action itself.
                const bool leaves = !has_function(name) && is_listed("return break continue goto", body[at]);
                const std::string_view control = leaves || is_control(body, at) ? body[at] : control_used_by(body[at]);
                // A macro's `return` inside a function leaves only that function.
                if (!control.empty() && !(has_function(name) && is_listed("return break continue goto", control))) {
                    controls_[name] = control;
                    changed = true;
                }
            }
        }
    }
}

} // namespace quadc::lab::grammar
