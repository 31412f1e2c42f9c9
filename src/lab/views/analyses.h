// One function for each view, with the file that defines it and its section in the Dragon book.
#pragma once

#include "compiler/options.h"
#include "lab/views/page.h"

namespace quadc::lab::views {

// data_flow.cpp, section 9.2
Page show_reaching_definitions(const Subject& subject);
Page show_live_variables(const Subject& subject);
Page show_available_expressions(const Subject& subject);

// dominance.cpp, sections 9.6 and 6.2.4
Page show_dominators(const Subject& subject);
Page show_ssa_form(const Subject& subject);

// loops.cpp, section 9.6
Page show_loops(const Subject& subject);

// dag.cpp, section 8.5
Page show_dags(const Subject& subject);

// interference.cpp, section 8.8.4
std::vector<Page> show_interference(ir::Module module, const Source& source, const compiler::Options& options,
                                    Allowance& allowance);

// frames.cpp, section 7.2
std::vector<Page> show_frames(ir::Module module, const Source& source, const compiler::Options& options,
                              Allowance& allowance);

} // namespace quadc::lab::views
