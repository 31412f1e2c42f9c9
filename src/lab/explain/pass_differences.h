// What each run of a pass changed, as the lines that it removed and added. A mere renumbering of temporaries or
// blocks is not a change.
#pragma once

#include "ir/module.h"
#include "lab/explain/stable_names.h"
#include "opt/pipeline.h"

#include <map>
#include <string>
#include <vector>

namespace quadc::lab::explain {

struct Difference {
    std::string text{};              ///< in the form of `opt::changed_lines`
    std::vector<Offset> positions{}; ///< in the source, for each line of the text
};

class PassDifferences {
public:
    /// Takes the module as it is before the first pass.
    explicit PassDifferences(const ir::Module& module);

    /// The changes since the last call. It must be called after every run that changes the module.
    Difference after(const opt::PassRun& run, const ir::Module& module);

private:
    std::string declarations_;
    std::map<std::string, ListedFunction> functions_;
};

} // namespace quadc::lab::explain
