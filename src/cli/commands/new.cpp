// quadc new NAME: writes a folder with a working language, to be changed into one's own.
#include "cli/compile_options.h"
#include "cli/overwrite.h"
#include "lab/language/new_language.h"
#include "support/failure.h"
#include "support/files.h"
#include "syntax/languages.h"

#include <fmt/format.h>

namespace quadc::cli {
namespace {

int write_new_language(const Arguments& arguments) {
    namespace fs = std::filesystem;
    const fs::path folder = (fs::path(arguments.only_operand("the new language")) / "").parent_path();
    const std::string name = folder.filename();
    const auto files = lab::language::new_language_files(name, syntax::find_dialect(arguments.value("like")));
    const OverwriteGuard guard(arguments);
    for (const auto& [file, contents] : files) {
        guard.check_new(folder / file);
    }
    for (const auto& [file, contents] : files) {
        make_folder((folder / file).parent_path());
        write_file(folder / file, contents);
    }
    fs::permissions(folder / lab::language::test_script, fs::perms::owner_exec, fs::perm_options::add);
    write_file("-", fmt::format("The language is {1}.l and {1}.y in the folder {0}. Go there, and try:\n"
                                "  quadc run --grammar {1}.y example{2}\n"
                                "  ./{3}\n",
                                folder.string(), name, lab::language::suffix_for(name), lab::language::test_script));
    return exit_status::success;
}

} // namespace

Command new_command() {
    const std::vector<std::string_view> languages = language_names(has_generated_parser);
    return {
        "new",
        "NAME",
        "Start a language of your own: a folder with NAME.l, NAME.y, an example and tests.",
        {{"like", "LANGUAGE", "start from a copy of this language", languages}, force_option()},
        {"quadc new mine", "quadc new mine --like pl0"},
        write_new_language,
    };
}

} // namespace quadc::cli
