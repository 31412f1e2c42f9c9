// Looks at a file's suffix, and at a few words of its text.
#include "machines/code_files.h"

#include "machines/riscv/assembler.h"
#include "support/text.h"

namespace quadc::machines {
namespace {

/// A line of assembly up to its first comment, string or character constant.
std::string_view code_of_line(const Source& code, int number) {
    const std::string_view line = code.line_text(number);
    return line.substr(0, line.find_first_of("#\"'"));
}

} // namespace

std::optional<MachineKind> machine_for_file(const std::filesystem::path& path) {
    // Files that come from DOS have their names in capitals.
    const std::string suffix = lower_case(path.extension().string());
    if (suffix == ".mm" || suffix == ".tm") {
        return MachineKind::MiniMachine;
    }
    if (suffix == ".s" || suffix == ".asm" || path.filename() == "mips.txt") {
        return MachineKind::Mips;
    }
    return std::nullopt;
}

std::string target_of_assembly(const Source& code) {
    for (int number = 1; number <= code.line_count(); ++number) {
        const std::string_view line = code_of_line(code, number);
        if (line.find(" $") != std::string_view::npos || line.find("\t$") != std::string_view::npos) {
            return "mips";
        }
    }
    const bool is_32 =
        code.text().find("\"rv32") != std::string_view::npos || riscv::style_of(code) == riscv::Style::Rars;
    return is_32 ? "riscv32" : "riscv64";
}

std::string usual_target_of_assembly(const Source& code) {
    for (int number = 1; number <= code.line_count(); ++number) {
        const std::string_view line = code_of_line(code, number);
        const std::string_view statement = trimmed(line.substr(line.rfind(':') + 1));
        if (is_listed("ecall ret call tail .attribute", statement.substr(0, statement.find_first_of(" \t")))) {
            return target_of_assembly(code);
        }
    }
    return "mips";
}

lang::Library usual_llvm_library(std::string_view code) {
    constexpr std::string_view of_contest = "getch getfloat getarray getfarray putfloat putarray putfarray putf "
                                            "starttime stoptime _sysy_starttime _sysy_stoptime";
    constexpr std::string_view of_course = "getchar putstr get_int get_char get_string put_int put_char put_string";
    bool is_for_course = false;
    for (const std::string_view line : split(code, '\n')) {
        if (!trimmed(line).starts_with("declare")) {
            continue;
        }
        const std::size_t start = line.find('@') + 1;
        const std::string_view name = line.substr(start, line.find('(', start) - start);
        if (is_listed(of_contest, name)) {
            return lang::Library::Contest;
        }
        is_for_course = is_for_course || is_listed(of_course, name);
    }
    return is_for_course ? lang::Library::Course : lang::Library::Contest;
}

} // namespace quadc::machines
