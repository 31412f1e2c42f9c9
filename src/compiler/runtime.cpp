// Links the run-time library after the program is optimised, so that the passes still know a routine by its name.
#include "compiler/runtime.h"

#include "compiler/compile.h"
#include "ir/link.h"
#include "ir/walk.h"
#include "lang/library.h"
#include "opt/pipeline.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "target/code_generator.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace quadc::compiler {
namespace {

/// SysY defines a name before its use, so each file may use those before it.
constexpr std::array common_files{"input.sy", "output.sy", "decimal.sy", "float_input.sy", "float_output.sy"};

/// The common files and then those of `extras` that runtime/ has, as one program.
ir::Module translate_library(const std::vector<std::string>& extras) {
    const std::filesystem::path folder = resource_path("runtime");
    std::string text = joined(common_files, "", [&](const char* file) { return read_file(folder / file); });
    for (const std::string& extra : extras) {
        text += std::filesystem::exists(folder / extra) ? read_file(folder / extra) : "";
    }
    const Source source("runtime", std::move(text));
    Diagnostics diagnostics;
    std::optional<ir::Module> library = read_program(source, {.language = "library", .target = "quads"}, diagnostics);
    if (!library) {
        throw InternalError("the run-time library does not compile:\n" + render(diagnostics, source));
    }
    return std::move(*library);
}

bool is_primitive(const target::Target& target, std::string_view name) {
    const std::optional<ir::Routine> routine = ir::find_routine(name);
    return routine && std::ranges::count(target.primitives, *routine) > 0;
}

/// A module of just the named functions, exported, and what they use.
ir::Module extract(const ir::Module& library, const std::vector<std::string>& names,
                   const std::function<bool(const ir::Function&)>& stays_external) {
    ir::Module part;
    ir::Importer importer(part, library, stays_external);
    for (const std::string& name : names) {
        if (const ir::FunctionId original = library.find_defined(name)) {
            ir::Function& copy = part.functions[importer.import(original)];
            copy.is_exported = !copy.is_external();
        }
    }
    return part;
}

ir::Module extract_for_target(const ir::Module& library, const std::vector<std::string>& names,
                              const target::Target& target) {
    const auto is_provided = [&](const ir::Function& function) { return is_primitive(target, function.name); };
    ir::Module part = extract(library, names, is_provided);
    if (!part.find_defined("peek")) {
        return part;
    }
    // The library reads one character ahead, so every character must then be read through the library.
    const bool reads_lines = std::ranges::count(names, ir::info(ir::Routine::GetLine).name) > 0;
    return extract(library, names, [&](const ir::Function& function) {
        return is_provided(function) && function.name != ir::info(ir::Routine::GetChar).name &&
               !(reads_lines && function.name == ir::info(ir::Routine::GetInt).name);
    });
}

/// Makes the module's calls of external functions reach the part's definitions. Returns false if it defines none.
bool merge(ir::Module& module, const ir::Module& part) {
    IdVector<ir::FunctionId, ir::FunctionId> definitions(module.functions.size());
    ir::Importer importer(module, part, [](const ir::Function&) { return false; });
    for (const ir::FunctionId external : ir::called_externals(module)) {
        const ir::FunctionId definition = part.find_defined(module.functions[external].name);
        if (definition && part.functions[definition].is_exported) {
            definitions[external] = importer.import(definition);
        }
    }
    for (const ir::FunctionId caller : definitions.ids()) { // the functions that were there before
        ir::for_each_call(module.functions[caller], [&](ir::Quad& call) {
            if (const ir::FunctionId definition = definitions[call.arg1.function()]) {
                call.arg1 = definition;
            }
        });
    }
    return module.functions.size() > definitions.size();
}

/// Such a module needs no library, and its code need not be searched for calls.
bool declares_only_primitives(const ir::Module& module, const target::Target& target) {
    return std::ranges::all_of(module.functions, [&](const ir::Function& function) {
        return !function.is_external() || is_primitive(target, function.name);
    });
}

/// The names that the library may have to supply. An external function with a place in the source is the user's own.
std::vector<std::string> wanted_names(const ir::Module& module) {
    std::vector<std::string> names;
    for (const ir::FunctionId id : ir::called_externals(module)) {
        const ir::Function& external = module.functions[id];
        if (external.routine() || external.position == no_offset) {
            names.push_back(external.name);
        }
    }
    return names;
}

/// The function of the runtime that does what a language's library function does.
std::string implementation_of(const lang::LibraryFunction& function, lang::Library library) {
    std::string routine(ir::info(function.routine).name);
    if (function.form == lang::LibraryFunction::Form::FloatLine) {
        return "put_float_line";
    }
    if (function.result == lang::char_type) {
        return routine + "_as_char";
    }
    const bool has_result = function.routine == ir::Routine::PutInt || function.routine == ir::Routine::PutArray;
    return library == lang::Library::Prototyped && has_result ? routine + "_with_result" : routine;
}

/// The names that RISC-V code may call, each with the function that it stands for. Every language has the contest's
/// names, since quadc's own code calls those, and a language's own meaning of a name goes first.
std::map<std::string, std::string> riscv_exports(lang::Library library, bool has_floats) {
    using Form = lang::LibraryFunction::Form;
    std::map<std::string, std::string> exports;
    for (const lang::Library each : {library, lang::Library::Everything}) {
        for (const lang::LibraryFunction& function : lang::library_functions()) {
            const bool uses_floats = function.result == lang::float_type ||
                                     function.parameters[0].scalar == lang::float_type ||
                                     function.parameters[1].scalar == lang::float_type;
            const bool is_called = function.form == Form::Call || function.form == Form::FloatLine;
            if (function.libraries.contains(each) && is_called && (has_floats || !uses_floats)) {
                exports.try_emplace(std::string(function.name), implementation_of(function, each));
            }
        }
    }
    exports.erase("putch"); // start.s has it
    for (const char* name : {"putstr", "putchar", "puts", "quadc_timer_start", "quadc_timer_stop", "quadc_timer_report",
                             "quadc_format_begin", "quadc_format_resume", "quadc_format_string"}) {
        exports.try_emplace(name, name);
    }
    return exports;
}

} // namespace

void link_runtime(ir::Module& module, const target::Target& target, int level) {
    std::optional<ir::Module> library;
    // Legalising what was linked in one round may call for helpers in the next.
    for (bool has_grown = true; has_grown;) {
        if (target.legalise != nullptr) {
            target.legalise(module);
        }
        if (declares_only_primitives(module, target)) {
            return;
        }
        const std::vector<std::string> names = wanted_names(module);
        if (std::ranges::all_of(names, [&](const std::string& name) { return is_primitive(target, name); })) {
            return;
        }
        if (!library) {
            library = translate_library({std::string(target.name) + ".sy"});
        }
        ir::Module part = extract_for_target(*library, names, target);
        opt::optimise(part, {.level = std::min(level, 1), .costs = target.costs});
        has_grown = merge(module, part);
    }
}

std::string riscv_library(const target::Target& target, lang::Library library) {
    const std::map<std::string, std::string> exports = riscv_exports(library, target.why_no_float.empty());
    std::vector<std::string> names;
    std::string aliases;
    for (const auto& [name, function] : exports) {
        names.push_back(function);
        aliases += name != function ? fmt::format("    .globl {0}\n    .set {0}, {1}\n", name, function) : "";
    }
    ir::Module part = extract(translate_library({"riscv/services.sy", "riscv/format.sy"}), names,
                              [](const ir::Function&) { return false; });
    opt::optimise(part, {.level = 1, .costs = target.costs});
    for (ir::Function& function : part.functions) {
        if (function.routine() == ir::Routine::GetChar) {
            function.name = "quadc_read_byte"; // the name getch is taken by the library's own, which looks ahead
        }
    }
    merge(part, ir::Module(part)); // the library prints through routines that it defines itself
    for (ir::Function& function : part.functions) {
        const auto exported = exports.find(function.name);
        if (!function.is_external() && exported != exports.end() && exported->second != function.name) {
            function.name = "quadc_" + function.name; // its name now stands for another function
        }
    }
    return target::generate_code(target, std::move(part), {.level = 1}).text + aliases;
}

} // namespace quadc::compiler
