// What a user can ask of one compilation.
#pragma once

#include "opt/pipeline.h"
#include "support/format.h"
#include "support/trace.h"
#include "target/architecture.h"

#include <cstdint>
#include <functional>
#include <string>

namespace quadc::compiler {

/// The value that `--emit` asks for, in the order in which the stages make them.
enum class Stage : std::uint8_t { Tokens, Tree, Ast, Symbols, Quads, Cfg, Asm };

enum class ParserKind : std::uint8_t { Generated, Handwritten };

/// Which warnings are given. Each takes in those before it.
enum class Warnings : std::uint8_t {
    None,     ///< -w
    Language, ///< those that parsing and semantic analysis meet on their way, which is all that a tool needs
    Certain,  ///< what the command line gives by default
    All,      ///< -Wall
};

struct DebugInfo;

struct Options {
    std::string language; ///< a name that `--lang` takes
    std::string target;   ///< a name that `--target` takes
    int level = 0;
    int weights = 0; ///< the year whose weights MIPS code is tuned to; 0 leaves it to the language
    Stage emit = Stage::Asm;
    Format format = Format::Text;
    ParserKind parser = ParserKind::Generated;
    bool verify = false; ///< check the quadruples after every pass, and the register allocation
    bool check = false;  ///< add the checking quadruples of `run --check`, which only the interpreter can run
    Warnings warnings = Warnings::Language;
    bool warnings_are_errors = false; ///< -Werror
    Trace parse_trace{};
    Trace backpatch_trace{};
    opt::Options optimiser{};            ///< `optimise` fills in its level, costs and verify
    DebugInfo* debug_info = nullptr;     ///< if given, lowering and emission fill it in
    target::Architecture architecture{}; ///< what `-march=` names

    /// If given, it may receive the start of a long program's code, and the result then has only the rest.
    std::function<void(std::string_view piece)> code_sink{};
};

} // namespace quadc::compiler
