// What each run of a pass changed, as the lines that it removed and added.
//
// The printer numbers temporaries and labels in order of appearance, so removing one quadruple renames all those after
// it. Here each temporary and label keeps its name from one pass to the next, and only real changes are listed.
#pragma once

#include "ir/module.h"
#include "opt/pipeline.h"

#include <map>
#include <string>
#include <vector>

namespace quadc::lab::explain {

struct Difference {
    std::string text{};              ///< in the form of `opt::changed_lines`
    std::vector<Offset> positions{}; ///< in the source, for each line of the text
};

struct ListedQuad {
    std::string text;
    Offset position = no_offset;
    std::string result{}; ///< the temporary or variable that it assigns, if any
};

struct ListedBlock {
    std::string label;
    std::vector<ListedQuad> quads{};
};

/// A function as text.
struct ListedFunction {
    std::string heading{};
    bool is_ssa = false;
    std::vector<std::string> parameters{};
    std::vector<ListedBlock> blocks{};
};

class PassDifferences {
public:
    /// Takes the module as it is before the first pass.
    explicit PassDifferences(const ir::Module& module);

    /// The changes since the last call. It must be called after every run that changes the module.
    Difference after(const opt::PassRun& run, const ir::Module& module);

private:
    std::string globals_;
    std::map<std::string, ListedFunction> functions_;
};

} // namespace quadc::lab::explain
