// The callee's temporaries, locals and blocks are added to the caller's. Its returns become jumps to the rest of the
// calling block, where a phi gathers the result.
#include "opt/edit/inlining.h"

#include "opt/edit/blocks.h"

namespace quadc::opt {
namespace {

/// Gives the caller its own temporaries and locals for the callee's, and maps the one to the other.
class Renaming {
public:
    Renaming(Function& caller, const Function& callee, const std::vector<Operand>& arguments)
        : caller_(caller), callee_(callee), values_(callee.temps.size()), locals_(callee.locals.size()) {
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            values_[callee.parameters[index]] = arguments[index];
        }
    }

    void apply(Operand& value) {
        if (value.is_temp()) {
            Operand& mapped = values_[value.temp()];
            if (mapped.is_none()) {
                const ir::Temp& temp = callee_.temps[value.temp()];
                mapped =
                    temp.name ? caller_.add_variable(temp.type, callee_.names[temp.name]) : caller_.add_temp(temp.type);
            }
            value = mapped;
        } else if (value.is_local()) {
            LocalId& mapped = locals_[value.local()];
            value = mapped = mapped ? mapped : caller_.locals.add(callee_.locals[value.local()]);
        }
    }

private:
    Function& caller_;
    const Function& callee_;
    IdVector<TempId, Operand> values_;
    IdVector<LocalId, LocalId> locals_;
};

} // namespace

void inline_call(Function& caller, BlockId block, std::size_t index, const Function& callee) {
    const Quad call = caller.blocks[block].quads[index];
    const BlockId rest = split_block(caller, block, index);
    const BlockCopies copies{{entry_block, BlockId(callee.blocks.size() - 1)}, BlockId(caller.blocks.size())};
    caller.blocks[block].targets = {copies.first};

    Renaming renaming(caller, callee, caller.arguments(call));
    std::vector<PhiInput> results;
    for (const BlockId original : callee.blocks.ids()) {
        Block copy = clone_block(caller, callee, original, copies);
        for (Quad& quad : copy.quads) {
            ir::for_each_use(caller, quad, [&](Operand& value) { renaming.apply(value); });
            if (quad.defined()) {
                renaming.apply(quad.result);
            }
        }
        if (copy.terminator().op == Op::Return) {
            results.push_back({copies[original], copy.terminator().arg1});
            set_jump(copy, rest);
        }
        caller.blocks.add(std::move(copy));
    }

    std::vector<Quad>& following = caller.blocks[rest].quads;
    if (call.defined()) {
        following.front() = make_phi(caller, call.defined(), std::move(results), call.position);
    } else {
        following.erase(following.begin());
    }
}

std::int64_t frame_size_of(const Function& function) {
    std::int64_t size = 0;
    for (const ir::Object& local : function.locals) {
        size += local.count;
    }
    return size;
}

} // namespace quadc::opt
