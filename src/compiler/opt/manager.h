// Runs one pass at a time, and does all that the options ask around it: choosing, counting, timing, verifying, showing.
#pragma once

#include "opt/passes.h"

namespace quadc::opt {

class Manager {
public:
    /// Throws UsageError if the options name a pass that does not exist, or disable a required one.
    Manager(Module& module, const Options& options);

    /// Each returns whether the pass changed anything. A pass that the options do not choose is skipped.
    bool run(ProgramPass pass);
    bool run(FunctionPass pass, Context& context);

    /// Brings the facts about the program up to date, then visits the functions, callees first.
    void for_each_function(const std::function<void(Context&)>& visit);

    const ir::Costs& costs() const { return program_.costs; }
    Report report() const;

private:
    struct Entry {
        const Pass* pass;
        bool is_chosen = false;
        bool is_printed = false;
        PassTime time{};
    };

    /// What is known of a function from earlier visits, until a program pass changes anything.
    struct History {
        /// A pass that has found nothing to do is not run again until something changes.
        std::vector<FunctionPass> idle_passes{};
        std::optional<Flow> flow{};
        std::size_t changes_seen = 0; ///< the value of `change_count_` at the end of the last visit
    };

    Entry& entry_named(std::string_view name);
    bool apply(Entry& entry, const Function* function, const std::function<bool()>& body);
    Change run_and_settle(FunctionPass pass, Context& context) const;
    void verify(const Pass& pass, const Function* function) const;
    std::string text_of(const Function* function) const;
    int measure(const Function* function) const;
    void refresh_facts();

    const Options& options_;
    Program program_;
    std::vector<Entry> entries_;
    Report report_;
    IdVector<FunctionId, History> histories_;
    std::size_t change_count_ = 0;
    bool are_facts_stale_ = true;
};

} // namespace quadc::opt
