// Records what `--trace backpatch` shows. The steps are printed after lowering, when every operand has its name.
#pragma once

#include "ir/module.h"
#include "support/trace.h"

#include <map>
#include <optional>

namespace quadc::lower {

class Journal {
public:
    void begin(ir::FunctionId function) { functions_.push_back({function}); }
    void quadruple(std::size_t number, const ir::Quad& quad);
    void step(std::string_view action, const std::string& what, Offset position);

    /// Records the role of the list that begins with that jump, and returns the role that it had before, if any.
    std::string_view set_role(std::size_t first_jump, std::string_view role);

    /// The actions are "function", "emit", "makelist", "merge", "backpatch", and two that only change the roles of
    /// lists: "swap", for a negated condition, and "rename", as when a false list becomes a statement's next list.
    void replay(const ir::Module& module, const Trace& trace) const;

private:
    struct Entry {
        TraceStep step;
        std::optional<ir::Quad> quad{}; ///< whose text is still to be added
    };

    struct FunctionLog {
        ir::FunctionId function;
        std::vector<Entry> entries{};
        std::map<std::size_t, std::string_view> roles{};
    };

    std::vector<FunctionLog> functions_;
};

} // namespace quadc::lower
