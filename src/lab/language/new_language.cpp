// A pair does not spell out its own name, so only its settings differ in a copy.
#include "lab/language/new_language.h"

#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <regex>

namespace quadc::lab::language {
namespace {

namespace fs = std::filesystem;

void check_language_name(const std::string& name) {
    const auto is_allowed = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '_' || byte == '-' || byte > 127;
    };
    if (name.empty() || name.front() == '-' || !std::ranges::all_of(name, is_allowed)) {
        throw UsageError(
            fmt::format("a language's name has only letters, digits, '_' and '-', unlike '{}'", printable(name)));
    }
    // The name is also the suffix of the programs.
    const auto taken = split(".l .y .in .out .s .asm .mm .tm .ll .html .quads .nullcat .library", ' ');
    if (std::ranges::count(taken, suffix_for(name)) > 0) {
        throw UsageError(fmt::format("quadc uses the name '{}' for something else; choose another", name));
    }
}

/// Keeps one entry of the settings, and gives it the new name. Each entry has its braces on lines of their own.
std::string with_own_settings(const std::string& grammar, std::string_view edition, const std::string& name) {
    constexpr std::string_view opening = "constexpr Dialect settings[] = {\n";
    constexpr std::string_view entry_end = "    },\n";
    const std::size_t first = grammar.find(opening);
    const std::size_t named = grammar.find(fmt::format("        .name = \"{}\",", edition), first);
    if (named == std::string::npos) {
        throw InternalError(fmt::format("the settings of {} are not laid out as those in grammar/starter/", edition));
    }
    const std::size_t rest = grammar.find('\n', named) + 1;
    const std::string fields = grammar.substr(rest, grammar.find(entry_end, named) - rest);
    return fmt::format("{}{}    {{\n        .name = \"{}\",\n        .suffixes = \"{}\",\n{}{}{}",
                       grammar.substr(0, first), opening, name, suffix_for(name),
                       std::regex_replace(fields, std::regex(" *\\.suffixes .*\n"), ""), entry_end,
                       grammar.substr(grammar.find("\n};", named) + 1));
}

/// The folder of examples that is named after the edition, or else after its grammar.
fs::path examples_for(const lang::Dialect* model) {
    const fs::path all = resource_path("grammar/starter/tests");
    if (model == nullptr) {
        return all / "starter";
    }
    return fs::exists(all / model->name) ? all / model->name : all / model->grammar;
}

} // namespace

std::string suffix_for(const std::string& name) {
    return "." + lower_case(name);
}

std::map<std::string, std::string> new_language_files(const std::string& name, const lang::Dialect* model) {
    check_language_name(name);
    const fs::path starter = resource_path("grammar/starter");
    const fs::path grammar = model != nullptr ? syntax::language_of(*model).grammar_file() : starter / "starter.y";
    const std::string rules = std::regex_replace(read_file(grammar), std::regex("%define api.namespace .*\n"), "");
    std::map<std::string, std::string> files{
        {name + ".y", with_own_settings(rules, model != nullptr ? model->name : "starter", name)},
        {name + ".l", read_file(fs::path(grammar).replace_extension(".l"))},
        {"prelude.sy", read_file(resource_path("grammar/prelude.sy"))},
    };
    if (const fs::path map = fs::path(grammar).replace_extension(".map"); fs::exists(map)) {
        files[name + ".map"] = read_file(map);
    }
    for (const std::string_view file : {std::string_view("README.md"), test_script}) {
        const std::string named = std::regex_replace(read_file(starter / file), std::regex("@NAME@"), name);
        files[std::string(file)] = std::regex_replace(named, std::regex("@SUFFIX@"), suffix_for(name));
    }
    std::error_code has_no_examples;
    for (const fs::directory_entry& entry : fs::directory_iterator(examples_for(model), has_no_examples)) {
        fs::path file = entry.path().filename();
        files["tests" / (file.extension() == ".src" ? file.replace_extension(suffix_for(name)) : file)] =
            read_file(entry);
    }
    const auto example = files.find("tests/example" + suffix_for(name));
    files["example" + suffix_for(name)] = example != files.end() ? example->second : "";
    return files;
}

} // namespace quadc::lab::language
