// Gives the back end what it needs. The work is done in codegen/ and target/.
#include "compiler/back_end.h"

#include "compiler/debug_info.h"
#include "compiler/runtime.h"
#include "ir/verifier.h"
#include "syntax/languages.h"

#include <algorithm>

namespace quadc::compiler {
namespace {

int course_year_of(const Options& options) {
    const lang::Dialect* dialect = syntax::find_dialect(options.language);
    return dialect != nullptr ? dialect->course_year : 0;
}

} // namespace

int weights_of(const Options& options) {
    constexpr int usual_year = 2025;
    return options.weights != 0 ? options.weights : std::max(course_year_of(options), usual_year);
}

const target::Target& target_of(const Options& options) {
    const target::Target& named = target::target_named(options.target);
    if (named.extended_by != nullptr) {
        return named.extended_by(options.architecture.extensions);
    }
    return named.tuned_for != nullptr ? named.tuned_for(weights_of(options)) : named;
}

ir::Module link(ir::Module quads, const Options& options) {
    link_runtime(quads, target_of(options), options.level);
    if (options.verify) {
        ir::verify(quads, "linking");
    }
    return quads;
}

target::CodeOptions code_options(const Source& source, const Options& options) {
    return {
        .level = options.level,
        .verify = options.verify,
        .source = &source,
        .backpatch = options.backpatch_trace,
        .storage = options.debug_info != nullptr ? &options.debug_info->storage : nullptr,
        .course_year = course_year_of(options),
        .architecture = options.architecture.name,
        .sink = options.code_sink,
    };
}

} // namespace quadc::compiler
