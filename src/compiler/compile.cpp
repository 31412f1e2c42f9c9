// The compiler's stages in order (Dragon book, section 1.2). `parse`, `analyse` and `lower` are in front_end.cpp,
// `link` is in back_end.cpp, and `select`, `allocate` and `emit` are in target/code_generator.cpp.
#include "compiler/compile.h"

#include "compiler/back_end.h"
#include "compiler/front_end.h"
#include "compiler/suggest_language.h"
#include "ir/floor_division.h"
#include "ir/verifier.h"
#include "support/text.h"
#include "target/code_generator.h"

namespace quadc::compiler {
namespace {

/// Whether the target has all that the program uses. Under --verify, malformed quadruples throw InternalError.
bool suits_target(const ir::Module& quads, const Options& options, Diagnostics& diagnostics) {
    if (options.verify) {
        ir::verify(quads, "lowering");
    }
    target::check_features(quads, target::target_named(options.target), diagnostics);
    return !diagnostics.has_errors();
}

} // namespace

std::optional<Value> compile(const Source& source, const Options& options, Diagnostics& diagnostics, LastStage last) {
    std::optional<Program> program = parse(source, options, diagnostics);
    if (program) {
        analyse(*program, source, options, diagnostics);
    }
    if (!program || diagnostics.has_errors()) {
        suggest_language(source, options, diagnostics);
        apply_warning_options(options, diagnostics);
        return std::nullopt;
    }
    ir::Module quads = lower(std::move(*program), source, options, &diagnostics);
    apply_warning_options(options, diagnostics);
    if (!suits_target(quads, options, diagnostics)) {
        return std::nullopt;
    }
    if (last >= LastStage::Optimise) {
        quads = optimise(std::move(quads), options);
    }
    if (last < LastStage::Emit) {
        return quads;
    }
    quads = link(std::move(quads), options);
    target::CodeGenerator generator(target_of(options), quads, code_options(source, options));
    for (const ir::FunctionId function : generator.functions()) {
        codegen::Function code = generator.select(function);
        code = generator.allocate(std::move(code));
        generator.emit(std::move(code));
    }
    return generator.finish();
}

std::optional<ir::Module> read_program(const Source& source, const Options& options, Diagnostics& diagnostics) {
    std::optional<Value> quads = compile(source, options, diagnostics, LastStage::Lower);
    return quads ? std::optional(std::get<ir::Module>(std::move(*quads))) : std::nullopt;
}

ir::Module optimise(ir::Module quads, const Options& options, opt::Report* report) {
    opt::Options optimiser = options.optimiser;
    optimiser.level = options.level;
    optimiser.verify = options.verify;
    optimiser.costs = target_of(options).costs;
    if (!optimiser.costs.has_floor_division) {
        ir::expand_floor_divisions(quads);
    }
    opt::Report done = opt::optimise(quads, optimiser);
    if (optimiser.time_passes && optimiser.print) {
        optimiser.print(opt::describe_times(done));
    }
    if (report != nullptr) {
        *report = std::move(done);
    }
    return quads;
}

target::Assembly generate(ir::Module quads, const Source& source, const Options& options) {
    return target::generate_code(target_of(options), link(std::move(quads), options), code_options(source, options));
}

std::vector<std::string_view> target_names() {
    return names_of(target::all_targets(), &target::Target::name);
}

std::string_view suffix_of(std::string_view target) {
    return target::target_named(target).suffix;
}

} // namespace quadc::compiler
