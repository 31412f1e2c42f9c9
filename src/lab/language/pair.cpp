// A pair is compiled exactly as the build compiles those in grammar/: with the files in syntax/pair/.
#include "lab/language/pair.h"

#include "lab/bison/load.h"
#include "lab/bison/reserved_names.h"
#include "lab/language/module.h"
#include "lab/language/tool_messages.h"
#include "lab/report/check_report.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/lists.h"
#include "support/source.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <regex>
#include <set>

namespace quadc::lab::language {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view cxx_keywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class "
    "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
    "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int "
    "long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t "
    "while xor xor_eq";

/// The compiler's own errors about a token named BEGIN or EOF are about the macro's body, and do not show the cause.
std::string token_name_errors(const Source& source, const std::set<std::string>& macros) {
    grammar::ReservedNames reserved;
    for (const std::string_view keyword : split(cxx_keywords, ' ')) {
        reserved.emplace(keyword, "a keyword of C++");
    }
    for (const std::string& macro : macros) {
        reserved.emplace(macro, "the name of a macro or a start condition");
    }
    return grammar::reserved_name_errors(source, std::move(reserved));
}

/// Runs Bison and Flex on the copies NAME.y and NAME.l.
class PairGenerator {
public:
    PairGenerator(fs::path grammar, std::string name, Conflicts conflicts)
        : grammar_(std::move(grammar)), name_(std::move(name)), conflicts_(conflicts) {}

    bool operator()(const fs::path& scratch, std::string& messages) const {
        const bool has_parser = make_parser(scratch, messages);
        const ProcessResult flex = run_tool(
            {"flex", "flex"}, options(scratch / "flex.options", {"-o", name_ + ".lex.cpp", name_ + ".l"}), scratch);
        messages += flex.errors;
        return has_parser && flex.succeeded();
    }

private:
    static CommandLine options(const fs::path& file, const CommandLine& more) {
        const std::string text = read_file(file);
        const std::vector<std::string_view> lines = split(trimmed(text), '\n');
        CommandLine words(lines.begin(), lines.end());
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    ProcessResult run_bison(const fs::path& scratch, const std::string& on_conflict) const {
        return run_tool({"bison", "bison"},
                        options(scratch / "bison.options",
                                {"-Wall", "-Wno-precedence", "-Wno-empty-rule", on_conflict + "conflicts-sr",
                                 on_conflict + "conflicts-rr", "--header=" + name_ + ".tab.h", "-o", name_ + ".tab.cpp",
                                 name_ + ".y"}),
                        scratch);
    }

    bool make_parser(const fs::path& scratch, std::string& messages) const {
        ProcessResult result = run_bison(scratch, "-Werror=");
        bool has_errors = false;
        if (!result.succeeded()) {
            // Bison has no option that overrides %expect, so that is taken out of the copy.
            const fs::path copy = scratch / (name_ + ".y");
            write_file(copy, std::regex_replace(read_file(copy), std::regex(R"(%expect(-rr)?[ \t]+\d+)"), ""));
            result = run_bison(scratch, "-Wno-");
            has_errors = !result.succeeded() || conflicts_ == Conflicts::Refuse;
            messages += result.succeeded() ? describe_conflicts() : "";
        }
        messages += bison_messages(result.errors, has_errors);
        return !has_errors;
    }

    std::string describe_conflicts() const {
        if (conflicts_ == Conflicts::Allow) {
            return name_ + ".y: warning: built with conflicts; Bison shifts, or else reduces the earlier rule\n";
        }
        write_error(check_text(grammar::load_grammar(Source::load(grammar_)), {.sections = {"conflicts"}}) + "\n");
        return name_ + ".y: error: the number of conflicts must be 0, or the number that %expect gives\n" +
               "To build it anyway, add --allow-conflicts; in a lab, run "
               "make ALLOW_CONFLICTS=1\n";
    }

    fs::path grammar_;
    std::string name_;
    Conflicts conflicts_;
};

} // namespace

std::vector<lang::Dialect> built_in_settings(const fs::path& grammar) {
    return filtered(syntax::dialects(), [&](const lang::Dialect& dialect) {
        return dialect.grammar == grammar.stem() && syntax::language_of(dialect).generated != nullptr;
    });
}

const syntax::Pair& build_pair(const fs::path& grammar, Conflicts conflicts) {
    if (grammar.extension() != ".y") {
        throw UsageError(
            fmt::format("a grammar is named by its .y file, such as mine/mine.y, and not by '{}'", grammar.string()));
    }
    // An edited copy of a built-in pair may spell out its C++ namespace. No other file name need be a C++ name.
    const std::string name = built_in_settings(grammar).empty() ? "own" : grammar.stem();
    const fs::path scanner = fs::path(grammar).replace_extension(".l");
    ModuleRecipe recipe{.subject = grammar,
                        .folder = grammar.parent_path(),
                        .real_names = {{name + ".y", grammar}, {name + ".l", scanner}},
                        .units = {"parser.cpp", "scanner.cpp"},
                        .generate = PairGenerator(grammar, name, conflicts)};
    recipe.files[name + ".y"] = text_for_tools(grammar);
    if (!builds_shared_tree(recipe.files[name + ".y"])) {
        throw InputError(fmt::format("{} does not build quadc's syntax tree, since it lacks the line\n"
                                     "    %parse-param {{BisonLink& link}} {{ast::Builder& build}}\n"
                                     "`quadc new NAME` writes a grammar to start from",
                                     grammar.string()));
    }
    recipe.files[name + ".l"] = text_for_tools(scanner);
    recipe.explain_failure = [source = Source(grammar, recipe.files[name + ".y"])](const auto& macros) {
        return token_name_errors(source, macros);
    };
    for (const std::string file : {"bison.options", "flex.options", "parser.cpp.in", "scanner.cpp.in"}) {
        recipe.files[file.substr(0, file.rfind(".in"))] =
            std::regex_replace(read_file(resource_path("include/syntax/pair") / file), std::regex("@NAME@"), name);
    }
    if (name != grammar.stem()) { // a scanner may include its parser's header by the usual name
        recipe.files[grammar.stem().string() + ".tab.h"] = fmt::format("#include \"{}.tab.h\"\n", name);
    }
    recipe.files["conflicts"] = conflicts == Conflicts::Allow ? "allowed" : "refused"; // to be part of the key
    return *reinterpret_cast<const syntax::Pair* (*)()>(load_module(recipe, "quadc_pair_" + name))();
}

} // namespace quadc::lab::language
