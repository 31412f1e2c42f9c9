// Flex and Bison work on copies in the temporary folder, so what they write stays there. The scanner's copy has the
// macros of runtime/lab/trace.h added to it, with every line where it was.
#include "lab/compiled/build_folder.h"

#include "lab/common/c_code.h"
#include "lab/language/module.h"
#include "lab/language/tool_messages.h"
#include "support/lists.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scanner_copy = "quadc-scanner.l";
constexpr std::string_view scanner_header = "quadc-scanner.h";
constexpr std::string_view grammar_copy = "quadc-grammar.y";
constexpr std::string_view source_suffixes = ".c .cc .cpp .cxx .C";
constexpr std::string_view header_suffixes = ".h .hh .hpp .hxx .H";
constexpr double compiler_seconds = 120;
constexpr std::uint64_t compiler_bytes = std::uint64_t{4} << 30;

bool has_suffix(const fs::path& file, std::string_view suffixes) {
    return file.has_extension() && is_listed(suffixes, file.extension().string());
}

/// The #line before the rules makes up for QUADC_ENTRY, and for a line that Flex counts twice after such code.
std::string traced_copy(const FlexFile& file) {
    const std::string_view text = file.text;
    const auto lines_before = [&](std::size_t offset) { return std::ranges::count(text.substr(0, offset), '\n'); };
    std::string copy =
        fmt::format("#line 1 \"{}\"\n{}#line {}\n%%\n QUADC_ENTRY\n", scanner_copy, text.substr(0, file.rules_begin),
                    std::max<long>(lines_before(file.rules_begin) - 1, 0));
    std::size_t copied = std::min(end_of_line(text, file.rules_begin) + 1, text.size());
    for (const FlexRule& rule : file.rules) {
        if (rule.code_start > 0) {
            const std::size_t start = rule.code_start + (rule.code.starts_with("%{") ? 2 : 0);
            copy += text.substr(copied, start - copied);
            copy += rule.is_at_end() ? fmt::format(" QUADC_AT_END({}); ", rule.line) : " QUADC_MATCH; ";
            copied = start;
        }
    }
    // The last rule does what Flex's default rule would.
    return fmt::format("{}{}<*>.|\\n QUADC_MATCH; {};\n%%\n#line {} \"{}\"\n{}", copy,
                       text.substr(copied, file.rules_end - copied),
                       file.has_default_rule() ? "ECHO" : "YY_FATAL_ERROR(\"flex scanner jammed\")",
                       lines_before(file.rules_end) + 1, scanner_copy, file.epilogue);
}

bool has_any_of(const std::string& name, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return name.find(part) != not_found; });
}

} // namespace

BuildFolder::BuildFolder(BuildRequest request) : request_(std::move(request)) {
    if (!request_.grammar.empty()) {
        run_bison();
    }
    if (!request_.scanner.empty()) {
        run_flex();
    }
    // Files of these names beside the user's own are from an earlier build, and may be out of date.
    const std::string stem = request_.grammar.stem();
    for (const std::string& name :
         {std::string("y.tab.h"), stem + ".tab.h", stem + ".tab.hh", std::string("lex.yy.c")}) {
        supply(name);
    }
}

void BuildFolder::run_bison() {
    write_file(path(grammar_copy), Source::load(request_.grammar).text());
    const ProcessResult result = language::run_tool(
        {"bison", "bison"}, {"-Wnone", "-d", "-o", "quadc-parser.c", std::string(grammar_copy)}, folder_.path());
    bison_errors_ = result.errors;
    // %output and %header choose other names than the command line does.
    for (const fs::path& file : fs::directory_iterator(folder_.path())) {
        const std::string name = file.filename();
        if (result.succeeded() && has_suffix(file, source_suffixes)) {
            parser_code_ = name;
        } else if (has_suffix(file, header_suffixes) && !is_listed("location position stack", file.stem().string())) {
            parser_header_ = name;
        }
    }
}

void BuildFolder::run_flex() {
    flex_file_ = read_flex_file(Source::load(request_.scanner));
    write_file(path(scanner_copy), flex_file_.text);
    write_file(path("quadc-traced.l"), traced_copy(flex_file_));
    const ProcessResult result = language::run_tool(
        {"flex", "flex"}, {"--nowarn", "--stdout", fmt::format("--header-file={}", scanner_header), "quadc-traced.l"},
        folder_.path());
    if (!result.succeeded()) {
        throw BuildError(with_users_paths(result.errors));
    }
    write_file(path(scanner_code), result.output);
}

const std::string& BuildFolder::parser_code() const {
    if (!has_parser()) {
        throw BuildError(bison_errors_.empty() ? "Bison made no parser in C or C++\n"
                                               : with_users_paths(bison_errors_));
    }
    return parser_code_;
}

std::vector<std::string> BuildFolder::extra_sources() const {
    return filtered(request_.extra_words, [](const std::string& word) {
        return !word.starts_with('-') && has_suffix(word, source_suffixes);
    });
}

ProcessResult BuildFolder::run_compiler(CLanguage language, CommandLine words) const {
    const bool is_c = language == CLanguage::C;
    CommandLine command{"/usr/bin/env", "LC_ALL=C", require(is_c ? Tool{"cc", "gcc"} : Tool{"c++", "g++"}),
                        "-w",           "-iquote",  folder_.path()};
    for (const fs::path& file : {request_.scanner, request_.grammar}) {
        if (!file.empty()) {
            command.insert(command.end(), {"-iquote", fs::absolute(file).parent_path()});
        }
    }
    // Many scanners are in an older C, which newer compilers refuse unless they are told.
    const CommandLine lenient = is_c ? CommandLine{"-std=gnu17",
                                                   "-fcommon",
                                                   "-Wno-return-mismatch",
                                                   "-Wno-implicit-int",
                                                   "-Wno-implicit-function-declaration",
                                                   "-Wno-int-conversion",
                                                   "-Wno-incompatible-pointer-types"}
                                     : CommandLine{"-fno-access-control"};
    command.insert(command.end(), lenient.begin(), lenient.end());
    command.insert(command.end(), words.begin(), words.end());
    const std::vector<std::string> sources = extra_sources();
    const bool links = std::ranges::count(words, "-x") == 0;
    for (const std::string& word : request_.extra_words) {
        if (std::ranges::count(sources, word) == 0 && (links || !has_suffix(word, ".o .a .so"))) {
            command.push_back(word);
        }
    }
    return run_captured(command, {.seconds = compiler_seconds, .memory_bytes = compiler_bytes});
}

std::string BuildFolder::compile(CLanguage language, const CommandLine& words) const {
    ProcessResult result = run_compiler(language, words);
    if (result.ending == Ending::TimedOut) {
        throw BuildError(fmt::format("the compiler did not finish within {} seconds\n", compiler_seconds));
    }
    if (!result.succeeded()) {
        const std::string errors = language::compiler_messages(result.errors, folder_.path());
        // If Bison refused the grammar, that is why its header is missing.
        throw BuildError(
            with_users_paths((has_parser() ? "" : bison_errors_) + (errors.empty() ? result.errors : errors)));
    }
    return std::move(result.output);
}

bool BuildFolder::supply_includes(CLanguage language, std::string_view name) const {
    // The compiler lists every included file. One that it does not find is listed as it was written.
    const std::string list =
        run_compiler(language, {"-MM", "-MG", "-x", language == CLanguage::C ? "c" : "c++", path(name)}).output;
    bool includes_scanner = list.find(scanner_code) != not_found;
    for (const std::string_view word : split(list, ' ')) {
        if (const fs::path file = trimmed(word); file.is_relative() && !fs::exists(file)) {
            supply(file);
            includes_scanner |= has_suffix(file, source_suffixes) && fs::exists(path(file.string()));
        }
    }
    return includes_scanner;
}

void BuildFolder::supply(const fs::path& name) const {
    const std::string lower = lower_case(name.filename().string());
    const bool is_header = has_suffix(name, header_suffixes);
    std::string_view generated;
    if (has_any_of(lower, {"lex", "scan"}) && !has_any_of(lower, {"tab."})) {
        generated = is_header ? scanner_header : has_suffix(name, source_suffixes) ? scanner_code : "";
    } else if (is_header && has_any_of(lower, {"tab", "pars", "yacc", "bison", "gram", "token",
                                               lower_case(request_.grammar.stem().string()) + "."})) {
        generated = parser_header_;
    }
    const fs::path file = path(name.string());
    if (!generated.empty() && fs::exists(path(generated)) && std::ranges::count(name, "..") == 0 && !fs::exists(file)) {
        make_folder(file.parent_path());
        write_file(file, fmt::format("#include \"{}\"\n", generated));
    }
}

std::string BuildFolder::with_users_paths(std::string_view messages) const {
    return language::with_real_names(
        messages,
        {{std::string(scanner_copy), request_.scanner}, {std::string(grammar_copy), request_.grammar}, {path(""), ""}});
}

fs::path grammar_beside(const fs::path& scanner) {
    std::vector<fs::path> grammars;
    std::error_code ignored;
    for (const fs::path& file :
         fs::directory_iterator(scanner.has_parent_path() ? scanner.parent_path() : ".", ignored)) {
        if (has_suffix(file, ".y .yy .yacc .ypp .yxx")) {
            if (file.stem() == scanner.stem()) {
                return file;
            }
            grammars.push_back(file);
        }
    }
    return grammars.size() == 1 ? grammars.front() : fs::path();
}

} // namespace quadc::lab::grammar
