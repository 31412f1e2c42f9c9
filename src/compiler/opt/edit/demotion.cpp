// Register demotion, the opposite of promoting memory to registers.
//
// The rewrite is legal when the inputs of a phi are loaded at the end of its predecessors, and its result is stored
// after all the phis of its block, because phis read their inputs together. Nothing else can reach the new objects.
#include "opt/edit/demotion.h"

#include "opt/edit/blocks.h"

#include <utility>

namespace quadc::opt {
namespace {

class Demoter {
public:
    Demoter(Function& function, std::span<const TempId> variables)
        : function_(function), variables_(variables), objects_(function.temps.size()) {
        for (const TempId variable : variables) {
            const ir::Temp& temp = function.temps[variable];
            const std::string name = temp.name ? function.names[temp.name] : "temporary";
            objects_[variable] = function.locals.add({.name = name, .element = temp.type, .stays_in_memory = true});
        }
    }

    void run() {
        initialise();
        for (const BlockId block : function_.blocks.ids()) {
            rewrite(block);
        }
    }

private:
    bool is_demoted(TempId temp) const { return objects_.contains(temp) && objects_[temp]; }

    void store(TempId variable, Operand value, Offset position) {
        quads_.push_back({Op::Store, function_.temps[variable].type, objects_[variable], constant(0), value, position});
    }

    void initialise() {
        IdVector<TempId, Operand> arguments(objects_.size());
        for (const TempId parameter : function_.parameters) {
            arguments[parameter] = parameter;
        }
        for (const TempId variable : variables_) {
            const Operand zero = Operand::zero(function_.temps[variable].type);
            store(variable, arguments[variable].is_none() ? zero : arguments[variable], function_.position);
        }
    }

    void load_if_demoted(Operand& value, Offset position) {
        if (value.is_temp() && is_demoted(value.temp())) {
            const Type type = function_.temps[value.temp()].type;
            const LocalId object = objects_[value.temp()];
            value = function_.add_temp(type);
            quads_.push_back({Op::Load, type, object, constant(0), value, position});
        }
    }

    void rewrite(BlockId id) {
        Block& block = function_.blocks[id];
        for (Quad quad : block.quads) {
            const auto load = [&](Operand& value) { load_if_demoted(value, quad.position); };
            if (quad.op != Op::Phi) {
                ir::for_each_use(function_, quad, load);
            }
            if (ir::is_terminator(quad.op)) {
                for_each_outgoing_input(function_, id, load);
            }
            quads_.push_back(quad);
            if (const TempId variable = quad.defined(); is_demoted(variable)) {
                const TempId result = function_.add_temp(function_.temps[variable].type);
                quads_.back().result = result;
                store(variable, result, quad.position);
            }
        }
        std::stable_partition(quads_.begin(), quads_.end(), [](const Quad& quad) { return quad.op == Op::Phi; });
        block.quads = std::exchange(quads_, {});
    }

    Function& function_;
    std::span<const TempId> variables_;
    IdVector<TempId, LocalId> objects_;
    std::vector<Quad> quads_; ///< the new contents of the current block
};

} // namespace

void demote_to_memory(Function& function, std::span<const TempId> variables) {
    if (!variables.empty()) {
        Demoter(function, variables).run();
    }
}

} // namespace quadc::opt
