// A module is not linked with any of quadc's code. It finds the builder in the executable, which exports its symbols.
#include "lab/language/module.h"

#include "lab/common/c_code.h"
#include "lab/language/cache.h"
#include "lab/language/tool_messages.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/input.h"
#include "support/lists.h"
#include "support/text.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <regex>
#include <set>

namespace quadc::lab::language {
namespace {

namespace fs = std::filesystem;

/// In the temporary folder, the link to quadc's headers.
constexpr std::string_view include_link = "quadc-include/";

/// The compiler that built quadc, or else the system's usual one.
Tool cxx_compiler() {
    return {find_program(QUADC_CXX) ? QUADC_CXX : "c++", "g++"};
}

ProcessResult run_compiler(CommandLine arguments, const fs::path& scratch) {
    for (const std::string_view flag : split(QUADC_CXX_FLAGS, ' ')) {
        if (!flag.empty()) {
            arguments.emplace_back(flag);
        }
    }
    return run_tool(cxx_compiler(), arguments, scratch);
}

/// Runs the compiler on a unit, with the language standard and the folders of the headers.
ProcessResult run_on_unit(const std::string& unit, CommandLine flags, const fs::path& scratch) {
    flags.insert(flags.end(), {"-std=c++20", "-iquote", ".", "-iquote", std::string(include_link), "-iquote",
                               std::string(folder_link), unit});
    return run_compiler(std::move(flags), scratch);
}

/// Symbols are hidden, so that an edited parser is not confused with the built-in one of the same name.
/// Bison's own code sets a variable that it never uses.
ProcessResult compile_unit(const std::string& unit, const fs::path& scratch) {
    return run_on_unit(unit,
                       {"-O0", "-pipe", "-fPIC", "-fvisibility=hidden", "-Wall", "-Wno-unused-but-set-variable",
                        "-Werror=unused-result", "-Werror=return-type",
                        fmt::format("-fmacro-prefix-map={}=", folder_link), "-MMD", "-MF", unit + ".d", "-c", "-o",
                        unit + ".o"},
                       scratch);
}

/// The macros that replace a plain name. One that has parameters, or that repeats its own name, leaves the name usable.
std::set<std::string> macros_of(const std::vector<std::string>& units, const fs::path& scratch) {
    std::set<std::string> macros;
    for (const std::string& unit : units) {
        const std::string definitions = run_on_unit(unit, {"-E", "-dM"}, scratch).output;
        for (const std::string_view line : split(definitions, '\n')) {
            const grammar::Words words = grammar::c_words(line); // # define NAME ...
            if (words.size() > 2 && !split(line, ' ')[1].starts_with(std::string(words[2]) + "(") &&
                std::ranges::count(words, words[2]) == 1) {
                macros.emplace(words[2]);
            }
        }
    }
    return macros;
}

/// The words of a rule that the compiler wrote for Make.
std::vector<std::string> words_of_rule(std::string_view rule) {
    std::vector<std::string> words(1);
    for (; !rule.empty(); rule.remove_prefix(1)) {
        if (rule.starts_with("\\ ") || rule.starts_with("\\#") || rule.starts_with("$$")) {
            rule.remove_prefix(1);
            words.back() += rule.front();
        } else if (rule.front() == ' ' || rule.front() == '\n' || rule.starts_with("\\\n")) {
            words.emplace_back();
        } else {
            words.back() += rule.front();
        }
    }
    return words;
}

class ModuleLoader {
public:
    explicit ModuleLoader(const ModuleRecipe& recipe) : recipe_(recipe) {}

    void* load() const {
        const std::string key = cache_key();
        if (const std::optional<CacheEntry> cached = find_in_cache(key); cached && is_current(*cached)) {
            if (void* module = dlopen(cached->module.c_str(), RTLD_NOW)) {
                show(cached->warnings);
                return module;
            }
        }
        const TemporaryDirectory scratch;
        const CacheEntry built = build(scratch.path());
        show(built.warnings);
        fs::path file = built.module;
        try {
            file = store_in_cache(key, built);
        } catch (const UsageError& error) {
            write_error(fmt::format("quadc: warning: the compiled grammar is not cached: {}\n", error.what()));
        }
        void* module = dlopen(file.c_str(), RTLD_NOW);
        if (module == nullptr) {
            throw InputError(fmt::format("{} cannot be loaded: {}", recipe_.subject, dlerror()));
        }
        return module;
    }

private:
    /// The executable's size and time stand for its contents, which would take too long to read.
    std::string cache_key() const {
        const fs::path quadc = executable_path();
        std::string text =
            fmt::format("{} {} {}\n", quadc.string(), fs::file_size(quadc),
                        static_cast<std::int64_t>(fs::last_write_time(quadc).time_since_epoch().count()));
        for (const auto& [name, contents] : recipe_.files) {
            text += fmt::format("{} {}\n{}", name, contents.size(), contents);
        }
        return digest(text);
    }

    /// Where a file is that the compiler included by this name. Empty if it was in the temporary folder itself.
    fs::path real_path(const std::string& name) const {
        if (name.starts_with(folder_link)) {
            return recipe_.folder / fs::path(name).lexically_relative(fs::path(folder_link).parent_path());
        }
        if (name.starts_with(include_link)) {
            return headers_ / fs::path(name).lexically_relative(fs::path(include_link).parent_path());
        }
        return name.starts_with('/') ? name : "";
    }

    bool is_current(const CacheEntry& entry) const {
        return std::ranges::all_of(entry.includes, [&](const auto& include) {
            const fs::path file = real_path(include.first);
            return fs::is_regular_file(file) && digest(read_file(file)) == include.second;
        });
    }

    CacheEntry build(const fs::path& scratch) const {
        require(cxx_compiler());
        const fs::file_time_type start = fs::file_time_type::clock::now();
        for (const auto& [name, contents] : recipe_.files) {
            make_folder((scratch / name).parent_path());
            write_file(scratch / name, contents);
        }
        fs::create_directory_symlink(fs::absolute(recipe_.folder / "."), (scratch / folder_link).parent_path());
        fs::create_directory_symlink(headers_, (scratch / include_link).parent_path());

        CacheEntry entry{scratch / "module.so"};
        if ((recipe_.generate && !recipe_.generate(scratch, entry.warnings)) || !compile(scratch, entry.warnings) ||
            !link(scratch, entry.warnings)) {
            show(entry.warnings);
            throw InputError(fmt::format("{} cannot be built", recipe_.subject));
        }
        for (const std::string& unit : recipe_.units) {
            for (const std::string& name : words_of_rule(read_file(scratch / (unit + ".d")))) {
                if (const fs::path file = real_path(name); !file.empty()) {
                    entry.includes[name] = digest_unless_changed(file, start);
                }
            }
        }
        return entry;
    }

    /// If a file was saved during the build, the compiler may have read either version. Then no digest will match.
    static std::string digest_unless_changed(const fs::path& file, fs::file_time_type start) {
        const std::string contents = read_file(file);
        const fs::file_time_type saved = fs::last_write_time(file);
        return saved >= start && saved <= fs::file_time_type::clock::now() ? "" : digest(contents);
    }

    bool compile(const fs::path& scratch, std::string& messages) const {
        std::vector<std::future<ProcessResult>> jobs = transformed(recipe_.units, [&](const std::string& unit) {
            return std::async(std::launch::async, compile_unit, unit, scratch);
        });
        std::string printed;
        bool has_succeeded = true;
        for (std::future<ProcessResult>& job : jobs) {
            const ProcessResult result = job.get();
            printed += result.errors;
            has_succeeded = has_succeeded && result.succeeded();
        }
        std::string shown;
        if (!has_succeeded && recipe_.explain_failure) {
            shown = recipe_.explain_failure(macros_of(recipe_.units, scratch));
        }
        if (shown.empty()) {
            shown = compiler_messages(printed, scratch);
        }
        messages += has_succeeded || shown.find(": error: ") != std::string::npos ? shown : printed;
        return has_succeeded;
    }

    bool link(const fs::path& scratch, std::string& messages) const {
        CommandLine arguments{"-shared", "-o", "module.so"};
#ifdef __APPLE__
        arguments.insert(arguments.end(), {"-undefined", "dynamic_lookup"});
#endif
        for (const std::string& unit : recipe_.units) {
            arguments.push_back(unit + ".o");
        }
        const ProcessResult result = run_compiler(arguments, scratch);
        messages += result.errors;
        return result.succeeded();
    }

    void show(std::string_view messages) const {
        std::map<std::string, std::string> names = recipe_.real_names;
        names[std::string(folder_link)] = recipe_.folder / "";
        names[std::string(include_link)] = headers_ / "";
        write_error(with_real_names(messages, names));
    }

    const ModuleRecipe& recipe_;
    const fs::path headers_ = resource_path("include");
};

} // namespace

void* load_module(const ModuleRecipe& recipe, const std::string& symbol) {
    void* address = dlsym(ModuleLoader(recipe).load(), symbol.c_str());
    if (address == nullptr) {
        throw InputError(fmt::format("{} does not define {}", recipe.subject, symbol));
    }
    return address;
}

std::string text_for_tools(const fs::path& file) {
    std::string text = std::regex_replace(with_line_feeds(read_text(file)), std::regex("\r\n"), "\n");
    return text.ends_with('\n') ? text : text + "\n";
}

ProcessResult run_tool(const Tool& tool, const CommandLine& arguments, const fs::path& scratch) {
    CommandLine command{"/usr/bin/env", "LC_ALL=C", fs::absolute(require(tool))};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run_captured(command, {.directory = scratch});
}

} // namespace quadc::lab::language
