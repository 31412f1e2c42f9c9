// Links the run-time library after the program is optimised, so that the passes still know a routine by its name.
#include "compiler/runtime.h"

#include "codegen/generate.h"
#include "compiler/compile.h"
#include "ir/link.h"
#include "ir/walk.h"
#include "opt/pipeline.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::compiler {
namespace {

/// SysY defines a name before its use, so each file may use those before it.
constexpr std::array common_files{"input.sy", "output.sy", "decimal.sy", "float_input.sy", "float_output.sy"};

/// The common files and then `extra`, if runtime/ has such a file, as one program.
ir::Module translate_library(const std::string& extra) {
    const std::filesystem::path folder = resource_path("runtime");
    std::string text = joined(common_files, "", [&](const char* file) { return read_file(folder / file); });
    if (std::filesystem::exists(folder / extra)) {
        text += read_file(folder / extra);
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
            library = translate_library(std::string(target.name) + ".sy");
        }
        ir::Module part = extract_for_target(*library, names, target);
        opt::optimise(part, {.level = std::min(level, 1), .costs = target.costs});
        has_grown = merge(module, part);
    }
}

std::string riscv_library(const target::Target& target) {
    std::vector<std::string> names{"getch",
                                   "getint",
                                   "getarray",
                                   "putint",
                                   "putstr",
                                   "putarray",
                                   "quadc_timer_start",
                                   "quadc_timer_stop",
                                   "quadc_timer_report"};
    if (target.why_no_float.empty()) {
        names.insert(names.end(), {"getfloat", "getfarray", "putfloat", "putfarray", "quadc_put_formatted"});
    }
    ir::Module part = extract(translate_library("riscv/services.sy"), names, [](const ir::Function&) { return false; });
    opt::optimise(part, {.level = 1, .costs = target.costs});
    for (ir::Function& function : part.functions) {
        if (function.routine() == ir::Routine::GetChar) {
            function.name = "quadc_read_byte"; // the name getch is taken by the library's own, which looks ahead
        }
    }
    merge(part, ir::Module(part)); // the library prints through routines that it defines itself
    return target.emit(codegen::allocate_registers(target.select(std::move(part), 1), false), {}).text;
}

} // namespace quadc::compiler
