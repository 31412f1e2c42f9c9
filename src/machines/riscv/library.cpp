// Joins the hand-written parts of the library, in runtime/riscv/, with the parts that quadc compiles from SysY.
#include "machines/riscv/library.h"

#include "compiler/runtime.h"
#include "machines/riscv/assembler.h"
#include "support/failure.h"
#include "support/files.h"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <optional>

namespace quadc::machines::riscv {
namespace {

struct BuiltLibrary {
    std::string text; ///< all but the name of the input log
    std::optional<Source> source;
    Diagnostics diagnostics;
    std::optional<Object> object;
    std::once_flag is_compiled;
    std::once_flag is_assembled;
};

BuiltLibrary& built_library(Width width, lang::Library library) {
    static std::mutex mutex;
    static std::map<std::pair<Width, lang::Library>, BuiltLibrary> libraries;
    std::unique_lock lock(mutex);
    BuiltLibrary& built = libraries[{width, library}];
    lock.unlock();
    std::call_once(built.is_compiled, [&] {
        const std::string target = width == Width::Bits64 ? "riscv64" : "riscv32";
        const std::filesystem::path folder = resource_path("runtime/riscv");
        built.text = compiler::riscv_library(target::target_named(target), library) +
                     fmt::format("    .equ MOST_LOGGED_BYTES, {}\n", most_logged_bytes);
        for (const std::string& file : {target + ".s", std::string("start.s"), std::string("strings.s")}) {
            built.text += read_file(folder / file);
        }
    });
    return built;
}

} // namespace

std::string library_text(Width width, lang::Library library, const std::filesystem::path& input_log) {
    std::string text = built_library(width, library).text + "    .section .rodata\ninput_log:\n    .byte ";
    for (const char byte : input_log.string()) {
        text += fmt::format("{}, ", static_cast<unsigned char>(byte));
    }
    return text + "0\n";
}

const Object& library_object(Width width, lang::Library library) {
    BuiltLibrary& built = built_library(width, library);
    std::call_once(built.is_assembled, [&] {
        built.source.emplace("library.s", library_text(width, library));
        built.object.emplace(assemble(*built.source, width, Style::Gnu, built.diagnostics));
    });
    if (built.diagnostics.has_errors()) {
        throw InternalError("the RISC-V library does not assemble:\n" + render(built.diagnostics, *built.source));
    }
    return *built.object;
}

} // namespace quadc::machines::riscv
