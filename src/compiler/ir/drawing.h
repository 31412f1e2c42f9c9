// Flow graphs in Graphviz's language, for printers that add facts of their own to them.
#pragma once

#include "ir/printer.h"

#include <functional>
#include <string>

namespace quadc::ir {

/// A subgraph for one function. `notes`, if given, has whole lines to show beneath a block's quadruples.
std::string flow_graph_dot(const FunctionPrinter& printer, const Function& function, FunctionId function_id,
                           const std::function<std::string(BlockId)>& notes = {});

/// The drawing that consists of such subgraphs. The format is Dot or Svg.
std::string draw_subgraphs(const std::string& subgraphs, Format format);

} // namespace quadc::ir
