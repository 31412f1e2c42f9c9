// What `--trace backpatch` shows. The steps are kept until lowering ends, for only then has everything its name.
#pragma once

#include "ir/module.h"
#include "support/trace.h"

#include <optional>

namespace quadc::lower {

class Journal {
public:
    void begin(ir::FunctionId function) { chapters_.push_back({function}); }
    void quadruple(std::size_t number, const ir::Quad& quad);
    void step(std::string_view action, const std::string& what, Offset position);

    /// The actions are "function", "emit", "makelist", "merge" and "backpatch".
    void replay(const ir::Module& module, const Trace& trace) const;

private:
    struct Entry {
        TraceStep step;
        std::optional<ir::Quad> quad{}; ///< whose text is still to be added
    };

    struct Chapter {
        ir::FunctionId function;
        std::vector<Entry> entries{};
    };

    std::vector<Chapter> chapters_;
};

} // namespace quadc::lower
