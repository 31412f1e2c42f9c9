// Checks the settings of a compiled pair, and puts its parser, or edited hand-written ones, in the table of languages.
#include "lab/language/load.h"

#include "compiler/compile.h"
#include "lab/language/module.h"
#include "lab/language/pair.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/lists.h"
#include "support/text.h"
#include "syntax/handwritten/readers.h"
#include "syntax/languages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <regex>
#include <set>

namespace quadc::lab::language {
namespace {

namespace fs = std::filesystem;

/// What is wrong with one entry of the settings, or nothing.
std::string fault_in_settings(const lang::Dialect& dialect) {
    const lang::Dialect* namesake = syntax::find_dialect(dialect.name);
    if (dialect.name.empty()) {
        return "each entry needs a .name";
    }
    if (namesake != nullptr &&
        (namesake->library == lang::Library::Runtime || syntax::language_of(*namesake).generated == nullptr)) {
        return fmt::format("quadc uses the name '{}' for something else", dialect.name);
    }
    if (const auto targets = compiler::target_names(); std::ranges::count(targets, dialect.default_target) == 0) {
        return fmt::format(".default_target is one of {}, not '{}'", fmt::join(targets, ", "), dialect.default_target);
    }
    for (const std::string_view suffix : split(dialect.suffixes, ' ')) {
        if (!suffix.empty() && !std::regex_match(std::string(suffix), std::regex(R"(\.[^.,A-Z]+)"))) {
            return R"(.suffixes are written in lower case, as in ".pas .p")";
        }
    }
    return dialect.library == lang::Library::Runtime ? "Library::Runtime is only for quadc's own library" : "";
}

/// An edited copy of a built-in grammar may leave the settings out.
std::vector<lang::Dialect> settings_of(const syntax::Pair& pair, const fs::path& grammar) {
    std::vector<lang::Dialect> settings(pair.settings.begin(), pair.settings.end());
    if (settings.empty()) {
        settings = built_in_settings(grammar);
    }
    if (settings.empty()) {
        throw InputError(fmt::format("{} states no settings; above the rules, add\n"
                                     "    %code {{ constexpr Dialect settings[] = {{{{.name = {}}}}}; }}",
                                     grammar.string(), c_quoted(grammar.stem().string())));
    }
    for (const lang::Dialect& dialect : settings) {
        if (const std::string fault = fault_in_settings(dialect); !fault.empty()) {
            throw InputError(fmt::format("{}: in the settings, {}", grammar.string(), fault));
        }
    }
    return settings;
}

} // namespace

bool builds_shared_tree(std::string_view grammar) {
    return grammar.find("BisonLink") != std::string_view::npos;
}

std::vector<const lang::Dialect*> load_language(const fs::path& grammar, Conflicts conflicts) {
    const syntax::Pair& pair = build_pair(grammar, conflicts);
    const std::vector<lang::Dialect> settings = settings_of(pair, grammar);
    syntax::add_language({.name = grammar, .generated = &pair.reader, .loaded_from = grammar}, settings);
    return transformed(settings, [](const lang::Dialect& dialect) { return syntax::find_dialect(dialect.name); });
}

void replace_language(const fs::path& grammar, Conflicts conflicts) {
    // A folder may hold a copy of all of grammar/, with the pairs for assembly code.
    const fs::path original = resource_path("grammar") / grammar.filename();
    if (fs::is_regular_file(original) && !builds_shared_tree(read_file(original)) &&
        read_file(original) == read_file(grammar)) {
        return;
    }
    const syntax::Pair& pair = build_pair(grammar, conflicts);
    const std::string name = grammar.stem();
    syntax::add_language({.name = name,
                          .generated = &pair.reader,
                          .handwritten = quadc_handwritten_reader(name),
                          .loaded_from = grammar},
                         settings_of(pair, grammar));
}

void replace_handwritten_parsers(const fs::path& folder) {
    const fs::path inner = "syntax/handwritten";
    ModuleRecipe recipe{
        .subject = folder, .folder = folder, .real_names = {{inner / "", folder / ""}}, .units = {"handwritten.cpp"}};
    std::set<fs::path> names;
    for (const fs::directory_entry& file : fs::directory_iterator(resource_path("include") / inner)) {
        names.insert(file.path().filename());
    }
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
        const fs::path name = file.path().filename();
        const bool is_source = name.extension() == ".cpp" || name.extension() == ".h" || name.extension() == ".def";
        if (is_source && !name.string().starts_with('.')) { // editors keep hidden files of their own
            names.insert(name);
            recipe.files[inner / name] = text_for_tools(file);
        }
    }
    for (const fs::path& name : names) {
        if (name.extension() == ".cpp") {
            recipe.files["handwritten.cpp"] += fmt::format("#include \"{}\"\n", (inner / name).string());
        }
    }
    syntax::replace_handwritten(
        reinterpret_cast<decltype(&quadc_handwritten_reader)>(load_module(recipe, "quadc_handwritten_reader")));
}

} // namespace quadc::lab::language
