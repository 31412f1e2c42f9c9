// Records what `--trace backpatch` shows. The steps are printed after lowering, when every operand has its name.
#pragma once

#include "ir/module.h"
#include "support/trace.h"

#include <optional>

namespace quadc::lower {

class Journal {
public:
    void begin(ir::FunctionId function) { functions_.push_back({function}); }
    void quadruple(std::size_t number, const ir::Quad& quad);
    void step(std::string_view action, const std::string& what, Offset position);

    /// The actions are "function", "emit", "makelist", "merge" and "backpatch".
    void replay(const ir::Module& module, const Trace& trace) const;

private:
    struct Entry {
        TraceStep step;
        std::optional<ir::Quad> quad{}; ///< whose text is still to be added
    };

    struct FunctionLog {
        ir::FunctionId function;
        std::vector<Entry> entries{};
    };

    std::vector<FunctionLog> functions_;
};

} // namespace quadc::lower
