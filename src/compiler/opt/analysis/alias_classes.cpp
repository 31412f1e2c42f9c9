// Each root (see root_of) gets a class of its own, for as long as there are classes; after that, roots share them.
// A parameter also gets the class of every root with which it may share an object. So two accesses that may touch the
// same object always have a class in common. An access whose root is unknown has all the classes.
#include "opt/analysis/alias_classes.h"

#include <limits>
#include <map>

namespace quadc::opt {

void assign_alias_classes(Context& context) {
    constexpr std::size_t class_count = std::numeric_limits<ir::AliasClasses>::digits;
    constexpr std::size_t most_roots_compared = 64;
    std::map<Operand, Operand> roots; // by pointer
    std::map<Operand, ir::AliasClasses> own_classes;
    for_each_quad(context.function, [&](const Quad& quad) {
        if (is_access(quad) && !roots.contains(quad.arg1)) {
            const Operand root = roots[quad.arg1] = root_of(quad.arg1, context.function, context.definitions());
            if (!root.is_none()) {
                own_classes.try_emplace(root, 1U << (own_classes.size() % class_count));
            }
        }
    });
    std::map<Operand, ir::AliasClasses> classes = own_classes;
    classes[Operand()] = ir::any_alias_class;
    for (auto& [root, set] : classes) {
        if (root.is_temp() && own_classes.size() > most_roots_compared) {
            set = ir::any_alias_class;
        } else if (root.is_temp()) {
            for (const auto& [other, its_class] : own_classes) {
                set |= context.aliases().may_share_object(root, other) ? its_class : 0;
            }
        }
    }
    for_each_quad(context.function, [&](Quad& quad) {
        if (is_access(quad)) {
            quad.alias_classes = classes[roots[quad.arg1]];
        }
    });
}

} // namespace quadc::opt
