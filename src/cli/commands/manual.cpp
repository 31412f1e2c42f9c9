// quadc manual: prints the man page. It is made from the commands' own descriptions, so it cannot fall behind them.
#include "cli/overwrite.h"
#include "support/failure.h"
#include "support/files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace quadc::cli {
namespace {

constexpr std::string_view manual_opening = R"(.SH NAME
quadc \- the reference compiler and laboratory for compiler courses
.SH DESCRIPTION
quadc compiles SysY, MiniDecaf, MiniC, PL/0, C\-Minus, C\-\- and languages of your own.
Its main targets are RISC\-V, MIPS, the MiniMachine and LLVM. It also compiles NullCat for the JVM.
It shows every stage, runs what it compiles, and has tools for trying grammars and for testing other compilers.
Options and files come in any order.
)";

constexpr std::string_view manual_closing = R"(.SH EXIT STATUS
.TP
.B 0
Success. Under \fBrun\fR, the status is the program's own.
.TP
.B 1
The input has an error.
.TP
.B 2
The command line is wrong, or a tool is missing.
.TP
.B 70
There is an internal error in quadc.
.SH SEE ALSO
The whole manual, with examples and labs, is in \fIshare/quadc/docs\fR where quadc is installed.
)";

/// A line of text that roff prints as it stands.
std::string roff(std::string_view text) {
    std::string out = "\\&"; // so that a leading dot or quote starts no request
    for (const char letter : text) {
        switch (letter) {
        case '\\': out += "\\e"; break;
        case '-': out += "\\-"; break;
        case '\'': out += "\\(aq"; break;
        default: out += letter;
        }
    }
    return out;
}

std::string option_entry(const Option& option) {
    std::string out = fmt::format(".TP\n\\fB{}\\fR", roff(fmt::format("{}", fmt::join(option.spellings(), ", "))));
    if (!option.value.empty()) {
        out += fmt::format(" \\fI{}\\fR", roff(option.value));
    }
    return fmt::format("{}\n{}\n", out, roff(option.description()));
}

std::string command_section(const Command& command) {
    std::string out = fmt::format(".SS {}\n{}\n", roff(command.usage()), roff(command.summary));
    for (const Option& option : command.options) {
        out += option_entry(option);
    }
    out += ".PP\nExamples:\n.RS\n.nf\n";
    for (const std::string_view example : command.examples) {
        out += roff(example) + "\n";
    }
    return out + ".fi\n.RE\n";
}

int print_manual(const Arguments& arguments) {
    std::string out = fmt::format(".TH QUADC 1 \"\" \"quadc {}\"\n{}.SH COMMANDS\n", QUADC_VERSION, manual_opening);
    for (const Command& command : all_commands()) {
        out += command_section(command);
    }
    write_file(OverwriteGuard(arguments).output("output"), out + std::string(manual_closing));
    return exit_status::success;
}

} // namespace

Command manual_command() {
    return {
        "manual",
        "",
        "Print the man page, which lists every command and option.",
        {output_file_option(), force_option()},
        {"quadc manual | man -l -"},
        print_manual,
    };
}

} // namespace quadc::cli
