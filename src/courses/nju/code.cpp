// Each lab is the ordinary compiler, with one change between lowering and optimisation.
#include "courses/nju/code.h"

#include "compiler/compile.h"
#include "compiler/front_end.h"
#include "ir/walk.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::courses::nju {
namespace {

void add_prompts(ir::Module& module) {
    const ir::FunctionId read = module.declare(ir::Routine::Read);
    const ir::FunctionId print = module.declare(ir::Routine::PutString);
    const ir::GlobalId text = module.add_string(prompt);
    for (ir::Function& function : module.functions) {
        for (ir::Block& block : function.blocks) {
            for (const ir::Quad& quad : std::exchange(block.quads, {})) {
                if (quad.op == ir::Op::Call && quad.arg1 == read) {
                    block.quads.push_back(
                        {ir::Op::Call, ir::Type::Void, print, function.argument_lists.add({text}), {}, quad.position});
                }
                block.quads.push_back(quad);
            }
        }
    }
}

std::optional<std::string> translate(const Source& source, const compiler::Options& options, Diagnostics& diagnostics,
                                     void (*change)(ir::Module&)) {
    std::optional<ir::Module> module = compiler::read_program(source, options, diagnostics);
    if (!module) {
        return std::nullopt;
    }
    change(*module);
    return compiler::generate(compiler::optimise(std::move(*module), options), source, options).text;
}

} // namespace

std::optional<std::string> reason_not_to_translate(const Source& source, Without without) {
    if (!without.contains(Requirement::Structs) && !without.contains(Requirement::Arrays)) {
        return std::nullopt;
    }
    const compiler::Options options{"cmm", "quads"};
    Diagnostics diagnostics;
    std::optional<compiler::Program> program = compiler::parse(source, options, diagnostics);
    if (!program) {
        return std::nullopt;
    }
    compiler::analyse(*program, source, options, diagnostics);
    const ast::Tree& tree = program->tree;
    const auto reason = [&](Range name, std::string_view what) {
        return fmt::format("'{}' at line {} is {}", source.text(name), source.line_of(name.begin), what);
    };
    for (const ast::DeclaratorId id : tree.declarators.ids()) {
        const ast::Declarator& declared = tree[id];
        const lang::Symbol* symbol = declared.symbol ? &tree[declared.symbol] : nullptr; // a field has none
        const bool is_struct = symbol != nullptr && tree.types.is_record(tree.types[symbol->type].scalar);
        const bool is_parameter = symbol != nullptr && symbol->kind == lang::SymbolKind::Parameter;
        if (without.contains(Requirement::Structs) && is_struct) {
            return reason(declared.range, "of a struct type");
        }
        if (without.contains(Requirement::Arrays) && !declared.sizes.empty()) {
            if (is_parameter || declared.sizes.first != declared.sizes.last) {
                return reason(declared.range, is_parameter ? "an array parameter" : "an array of several dimensions");
            }
        }
    }
    return std::nullopt;
}

void round_divisions_down(ir::Module& module) {
    for (ir::Function& function : module.functions) {
        ir::for_each_quad(function, [](ir::Quad& quad) {
            quad.op = quad.op == ir::Op::Div && quad.type == ir::Type::I32 ? ir::Op::FloorDiv : quad.op;
        });
    }
}

std::optional<std::string> three_address_code(const Source& source, int level, Diagnostics& diagnostics) {
    return translate(source, {"cmm", "irsim", level}, diagnostics, round_divisions_down);
}

std::optional<std::string> mips_code(const Source& source, int level, Diagnostics& diagnostics) {
    return translate(source, {"cmm", "mips", level}, diagnostics, add_prompts);
}

std::optional<std::string> optimised_code(const Source& source, int level, Diagnostics& diagnostics) {
    compiler::Options options{"irsim", "irsim", level};
    options.optimiser.disabled = {"unroll",      "unroll-fully", "unswitch",
                                  "split-range", "specialise",   "inline-recursion"};
    std::optional<ir::Module> module = compiler::read_program(source, options, diagnostics);
    if (!module) {
        return std::nullopt;
    }
    module = compiler::optimise(std::move(*module), options);
    options.level = std::min(level, 1); // at level 2 the writer copies blocks
    return compiler::generate(std::move(*module), source, options).text;
}

} // namespace quadc::courses::nju
