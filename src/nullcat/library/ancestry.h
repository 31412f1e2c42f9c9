// Answers questions about the superclasses that a program declares, without walking a chain of them. NullCat's classes
// have no type parameters, so a class inherits their members unchanged.
#pragma once

#include "nullcat/types/class_info.h"

#include <span>
#include <unordered_map>

namespace quadc::nullcat {

class Ancestry {
public:
    using Classes = std::vector<const ClassInfo*>;

    Ancestry() = default;

    /// The classes must have all their members, and no cycle of superclasses.
    explicit Ancestry(const Classes& classes);

    /// Whether both are classes of the program, and the first is the second or inherits from it.
    bool is_subclass(const ClassInfo& info, std::string_view super) const;

    /// The superclasses in the program that declare a field or method of that name, the nearest first. One is left out
    /// if a nearer one declares all those members again.
    std::span<const ClassInfo* const> declaring_superclasses(const ClassInfo& info, std::string_view name) const;

private:
    /// The times at which a depth-first walk enters and leaves a class. Its subclasses' times lie between them.
    struct Interval {
        std::size_t entry = 0;
        std::size_t exit = 0;
    };

    /// From this time on, the walk is below these classes that declare some name.
    struct Version {
        std::size_t time = 0;
        Classes declarers{};
    };

    void visit(const ClassInfo& info, const std::unordered_map<std::string_view, Classes>& subclasses);

    std::size_t clock_ = 0;
    std::unordered_map<std::string_view, Interval> intervals_;
    std::unordered_map<std::string_view, std::vector<Version>> versions_; ///< by member name, in order of time
};

} // namespace quadc::nullcat
