// Each file is compiled by itself. The linker then says which symbols are missing, and those are supplied.
#include "lab/compiled/program.h"

#include "lab/common/c_code.h"

#include <cxxabi.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace quadc::lab::grammar {
namespace {

constexpr std::string_view hide_main = "-Dmain=quadc_users_main";

/// The code compiled, so another language would not help.
struct UnlinkedError : BuildError {
    using BuildError::BuildError;
};

/// "Tree::add(int)" for _ZN4Tree3addEi. A name in C stays as it is.
std::string demangled(const std::string& symbol) {
    if (!symbol.starts_with("_Z")) {
        return symbol;
    }
    const std::unique_ptr<char, void (*)(void*)> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                      std::free);
    return text ? text.get() : symbol;
}

/// Reads the messages of GNU ld, lld and mold.
std::set<std::string> undefined_symbols(std::string_view messages) {
    std::set<std::string> symbols;
    for (const std::string_view mark : {"undefined reference to ", "undefined symbol: "}) {
        for (std::size_t at = messages.find(mark); at != not_found; at = messages.find(mark, at)) {
            at = std::min(messages.find_first_not_of("`'", at + mark.size()), messages.size());
            symbols.emplace(messages.substr(at, end_of_word(messages, at) - at));
        }
    }
    return symbols;
}

std::string included(std::string_view file) {
    return fmt::format("#include \"{}\"\n", file);
}

class ProgramBuilder {
public:
    ProgramBuilder(const BuildFolder& folder, CLanguage language)
        : folder_(folder), language_(language), link_language_(language), program_{folder.path("quadc-program")},
          has_scanner_(!folder.request().scanner.empty()),
          parser_includes_scanner_(folder.has_parser() && folder.supply_includes(language, folder.parser_code())) {}

    TracedProgram build_scanner() && {
        prepare_scanner();
        const std::string unit = included(scanner_unit()) + included(runtime("scan_main.h"));
        compile_text("quadc-scan.c", unit, {std::string(hide_main), "-DQUADC_FIRST_CALL=" + first_call()});
        compile_sources(true);
        const std::set<std::string> missing = link();
        if (!missing.empty()) {
            link_with_stubs(missing);
        }
        return std::move(program_);
    }

    TracedProgram build_parser(std::string_view name_space) && {
        const std::string parser = included(folder_.parser_code());
        if (has_scanner_) {
            prepare_scanner();
        }
        if (has_scanner_ && !parser_includes_scanner_) {
            // A `main` that does not call the parser is there to test the scanner alone.
            const bool calls_parser = folder_.flex_file().epilogue.find("parse") != not_found;
            compile_text("quadc-scan.c", included(scanner_unit()),
                         calls_parser ? CommandLine() : CommandLine{std::string(hide_main)});
        }
        compile_text("quadc-parse.c", parser, {});
        compile_sources(false);
        std::set<std::string> missing = link();
        if (missing.erase("main") > 0) {
            compile_with_main(name_space);
            missing = link();
        }
        if (!missing.empty()) {
            link_with_stubs(missing);
        }
        if (!program_.stubs.empty()) {
            throw UnlinkedError(
                fmt::format("no file defines {}; name the other source files after --\n",
                            joined(program_.stubs, ", ", [](const auto& entry) { return entry.second; })));
        }
        return std::move(program_);
    }

private:
    static std::string runtime(std::string_view name) { return resource_path("runtime/lab") / name; }
    static std::string language_name(CLanguage language) { return language == CLanguage::C ? "c" : "c++"; }

    std::string scanner_unit() const {
        return parser_includes_scanner_ ? folder_.parser_code() : std::string(BuildFolder::scanner_code);
    }

    bool parser_mentions(std::string_view text) const {
        return folder_.has_parser() && read_file(folder_.path(folder_.parser_code())).find(text) != not_found;
    }

    /// Finds the scanner's signature, and from it the definitions that trace.h needs.
    void prepare_scanner() {
        folder_.supply_includes(language_, scanner_unit());
        program_.declarations = read_declarations(
            folder_.compile(language_, {"-E", "-dD", "-x", language_name(language_), folder_.path(scanner_unit())}));
        const Declarations& declarations = program_.declarations;
        const auto argument = [](const Parameter& parameter) { return parameter.name.empty() ? "{}" : parameter.name; };
        trace_flags_ = {
            "-include", runtime("trace.h"),
            fmt::format("-DQUADC_SELF={}({})", declarations.function, joined(declarations.parameters, ", ", argument))};
        const std::set<std::string>& options = folder_.flex_file().options;
        if (options.contains("c++")) {
            trace_flags_.emplace_back("-DQUADC_CLASS");
        } else if (options.contains("reentrant")) {
            trace_flags_.emplace_back("-DQUADC_REENTRANT");
        }
    }

    std::string first_call() const {
        const Declarations& declarations = program_.declarations;
        std::vector<std::string> arguments;
        for (const Parameter& parameter : declarations.parameters) {
            const std::size_t index = arguments.size() + 1;
            if (parameter.name == "yyscanner") {
                arguments.push_back(parameter.name);
            } else if (language_ == CLanguage::Cxx) {
                arguments.push_back(fmt::format("quadc_argument<{}>((void (*)({}))0)", index, parameter.declaration));
            } else {
                arguments.push_back(
                    parameter.declaration.find('*') == not_found ? "0" : fmt::format("quadc_memory({})", index));
            }
        }
        std::string function = declarations.function;
        if (const std::size_t colons = function.rfind("::");
            colons != not_found && folder_.flex_file().options.contains("c++")) {
            function = fmt::format("quadc_object<{}, 0>()->{}", function.substr(0, colons), function);
        }
        return fmt::format("{}({})", function, fmt::join(arguments, ", "));
    }

    void compile_file(CLanguage language, const std::string& file, const std::string& name, CommandLine flags) {
        const std::string object = folder_.path(name + ".o");
        flags.insert(flags.end(), {"-c", "-o", object, "-x", language_name(language), file});
        folder_.compile(language, flags);
        objects_.insert(object);
        link_language_ = std::max(link_language_, language);
    }

    void compile_text(const std::string& name, const std::string& text, CommandLine flags) {
        write_file(folder_.path(name), text);
        flags.insert(flags.end(), trace_flags_.begin(), trace_flags_.end());
        compile_file(language_, folder_.path(name), name, flags);
    }

    void compile_with_main(std::string_view name_space) {
        const std::string call = parser_mentions("parsers in C++")
                                     ? fmt::format("{}::parser().parse()", name_space.empty() ? "yy" : name_space)
                                     : "yyparse()";
        try {
            compile_text("quadc-parse.c",
                         fmt::format("{}int main(void) {{ return {}; }}\n", included(folder_.parser_code()), call), {});
        } catch (const BuildError&) {
            throw UnlinkedError(fmt::format(
                "no file defines main, and the parser cannot be called as {}; name the other source files after --\n",
                call));
        }
    }

    void compile_sources(bool hides_main) {
        compile_file(CLanguage::C, runtime("trace.c"), "quadc-trace", {});
        int count = 0;
        for (const std::string& source : folder_.extra_sources()) {
            const CLanguage language = source.ends_with(".c") ? language_ : CLanguage::Cxx;
            const std::string name = fmt::format("quadc-source-{}", ++count);
            write_file(folder_.path(name), included(std::filesystem::absolute(source).string()));
            folder_.supply_includes(language, name);
            compile_file(language, source, name,
                         hides_main ? CommandLine{fmt::format("{}_{}", hide_main, count)} : CommandLine());
            program_.declarations.functions.merge(read_declarations(read_file(source)).functions);
        }
    }

    CommandLine link_command() const {
        CommandLine words{"-o", program_.file};
        words.insert(words.end(), objects_.begin(), objects_.end());
        words.emplace_back("-lm");
        return words;
    }

    /// Returns the symbols that are missing.
    std::set<std::string> link() const {
        CommandLine words = link_command();
        words.emplace_back("-Wl,--no-demangle");
        const ProcessResult result = folder_.run_compiler(link_language_, words);
        std::set<std::string> missing = undefined_symbols(result.errors);
        if (!result.succeeded() && missing.empty()) {
            folder_.compile(link_language_, link_command()); // for its messages, with the names demangled
        }
        return missing;
    }

    /// What %option prefix puts in place of yy.
    std::string prefix() const {
        const Words words = c_words(folder_.flex_file().text);
        const Words option{"prefix", "="};
        const auto found = std::search(words.begin(), words.end(), option.begin(), option.end());
        return words.end() - found > 2 ? unquoted(found[2]) : "yy";
    }

    /// The libraries of Flex and Bison have a yywrap and a yyerror, so those two do not count as stubs.
    std::string definition_of(const std::string& symbol, const std::string& local_name) {
        const std::string text = demangled(symbol);
        const std::string name = text.substr(0, text.find('('));
        const auto function = [&](std::string_view body) {
            return fmt::format("void* {0}(const char* text) __asm__(\"{1}\");\nvoid* {0}(const char* text) {{ {2} }}\n",
                               local_name, symbol, body);
        };
        if (name.ends_with("yywrap") || name == prefix() + "wrap") {
            return function("return (void*)1;");
        }
        if (name == "yyerror") {
            return function(parser_mentions("yyerror (YY_(") ? R"(fprintf(stderr, "%s\n", text); return 0;)"
                                                             : "return 0;");
        }
        program_.stubs[symbol] = name;
        if (name != text || program_.declarations.functions.contains(name)) {
            return function(fmt::format("return quadc_missing(\"{}\");", symbol));
        }
        return fmt::format("_Alignas(64) char {}[1 << 20] __asm__(\"{}\") = {{0}};\n", local_name, symbol);
    }

    void link_with_stubs(const std::set<std::string>& missing) {
        std::string text = "#include <stdio.h>\n" + included(runtime("trace.h"));
        int count = 0;
        for (const std::string& symbol : missing) {
            text += definition_of(symbol, fmt::format("quadc_stub_{}", ++count));
        }
        write_file(folder_.path("quadc-stubs.c"), text);
        compile_file(CLanguage::C, folder_.path("quadc-stubs.c"), "quadc-stubs", {});
        folder_.compile(link_language_, link_command());
    }

    const BuildFolder& folder_;
    CLanguage language_;
    CLanguage link_language_;
    TracedProgram program_;
    bool has_scanner_;
    bool parser_includes_scanner_;
    CommandLine trace_flags_;
    std::set<std::string> objects_;
};

bool looks_like_cxx(const BuildFolder& folder) {
    const FlexFile& file = folder.flex_file();
    const auto has_cxx_word = [](std::string_view code) {
        return std::ranges::any_of(c_words(code),
                                   [](std::string_view word) { return word == "::" || word == "namespace"; });
    };
    return file.options.contains("c++") || has_cxx_word(file.preamble) ||
           std::ranges::any_of(file.rules, has_cxx_word, &FlexRule::code);
}

/// Code that does not look like C++ is tried as C first. If it is neither, the errors are those of C, unless C lacked a
/// header, which may be one of C++.
template <typename Build>
TracedProgram in_either_language(const BuildFolder& folder, Build build) {
    std::string c_errors;
    try {
        if (!looks_like_cxx(folder)) {
            return build(ProgramBuilder(folder, CLanguage::C));
        }
    } catch (const UnlinkedError&) {
        throw;
    } catch (const BuildError& error) {
        c_errors = error.what();
    }
    try {
        return build(ProgramBuilder(folder, CLanguage::Cxx));
    } catch (const UnlinkedError&) {
        throw;
    } catch (const BuildError& error) {
        const bool lacked_header =
            c_errors.find("No such file") != not_found || c_errors.find("file not found") != not_found;
        throw BuildError(c_errors.empty() || lacked_header ? error.what() : c_errors);
    }
}

} // namespace

TracedProgram build_scanner(const BuildFolder& folder) {
    return in_either_language(folder, [](ProgramBuilder builder) { return std::move(builder).build_scanner(); });
}

TracedProgram build_parser(const BuildFolder& folder, std::string_view name_space) {
    return in_either_language(folder,
                              [&](ProgramBuilder builder) { return std::move(builder).build_parser(name_space); });
}

} // namespace quadc::lab::grammar
