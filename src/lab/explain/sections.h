// The parts of the page's data. Each function adds the members for one group of views.
#pragma once

#include "ir/module.h"
#include "lab/explain/explain.h"
#include "lab/explain/page_data.h"

namespace quadc::lab::explain {

/// "source", up to so many bytes, and "diagnostics".
void add_source(PageData& data, const Source& source, std::size_t bytes, const Diagnostics& diagnostics);

/// "tokens", and as far as they can be had "ast" and "symbols".
void add_front_stages(PageData& data, const Request& request);

/// "parse", the steps of both parsers, and "tree" if the parse got to its end.
void add_parse(PageData& data, const Request& request);

/// "quads" and "machines". `module` is the program as lowered.
void add_code(PageData& data, const Request& request, const ir::Module& module);

/// "backpatching": the steps of lowering, and of each machine's code buffer.
void add_backpatching(PageData& data, const Request& request);

/// "passes": each run that changed something, and the remarks.
void add_passes(PageData& data, const Request& request, ir::Module module);

/// "heat": the cost of each line when the program runs on the request's input.
void add_heat(PageData& data, const Request& request, ir::Module module);

} // namespace quadc::lab::explain
