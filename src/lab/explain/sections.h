// The parts of the views' data. Each function adds the members that its comment names.
#pragma once

#include "ir/module.h"
#include "lab/explain/explain.h"
#include "lab/explain/page_data.h"

#include <optional>
#include <utility>

namespace quadc::lab::explain {

/// The results that several sections use.
class Compilation {
public:
    Compilation(const Request& its_request, std::optional<ir::Module> quadruples)
        : request(its_request), lowered(std::move(quadruples)) {}

    /// The quadruples at the request's level. The optimiser runs at the first call, which needs `lowered`.
    const ir::Module& optimised();

    const Request& request;
    const std::optional<ir::Module> lowered; ///< absent if the program has errors

private:
    std::optional<ir::Module> optimised_;
};

// front_sections.cpp

/// "source", up to so many bytes.
void add_source(PageData& data, const Source& source, std::size_t bytes);

/// "diagnostics", "error_count" and "advice".
void add_diagnostics(PageData& data, const Source& source, const Diagnostics& diagnostics);

/// "tree", if the parser reached the end of the program.
void add_parse_tree(PageData& data, Compilation& compilation);

/// "ast" and "symbols", if the parser reached the end of the program.
void add_typed_tree(PageData& data, Compilation& compilation);

/// "parse": the steps of both parsers.
void add_parse_steps(PageData& data, Compilation& compilation);

// back_sections.cpp

/// "quads", "level", and "extents": the part of the source that each function comes from.
void add_quadruples(PageData& data, Compilation& compilation);

/// "backpatching": the steps of lowering, and of each machine's code buffer.
void add_backpatching(PageData& data, Compilation& compilation);

/// "passes": each run of a pass that changed something, and the remarks.
void add_passes(PageData& data, Compilation& compilation);

/// "machines": the code for each of three targets.
void add_machine_code(PageData& data, Compilation& compilation);

/// "analyses": the data-flow tables of the quadruples in "quads".
void add_analyses(PageData& data, Compilation& compilation);

// heat.cpp

/// "heat": the cost of each line when the program runs on the request's input, if there is one.
void add_heat(PageData& data, Compilation& compilation);

} // namespace quadc::lab::explain
