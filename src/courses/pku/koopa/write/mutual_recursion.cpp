// The merged function tests its first parameter against each member's number in turn, and goes to a copy of that
// member's body. Each member remains as a short function that calls the merged one, for callers outside the group.
#include "courses/pku/koopa/write/mutual_recursion.h"

#include "ir/call_graph.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace quadc::courses::pku::koopa {
namespace {

using ir::Op;
using ir::Operand;
using ir::Quad;

/// The strongly connected components of the call graph that have more than one function, each by rising id.
std::vector<std::vector<ir::FunctionId>> find_groups(const ir::Module& module) {
    const ir::CallGraph calls(module);
    std::map<ir::FunctionId, std::vector<ir::FunctionId>> components;
    for (const ir::FunctionId id : module.functions.ids()) {
        if (calls.is_recursive(id)) {
            components[calls.component_of(id)].push_back(id);
        }
    }
    std::vector<std::vector<ir::FunctionId>> groups;
    for (auto& [representative, members] : components) {
        if (members.size() > 1) {
            groups.push_back(std::move(members));
        }
    }
    return groups;
}

class Merger {
public:
    Merger(ir::Module& module, const std::vector<ir::FunctionId>& members)
        : module_(module), members_(members),
          merged_id_(module.functions.size()), merged_{module.functions[members.front()].name + ".merged",
                                                       ir::Type::I32} {}

    void merge() {
        share_parameters();
        for (std::size_t number = 0; number < members_.size(); ++number) {
            add_member(number);
        }
        for (std::size_t number = 0; number < members_.size(); ++number) {
            reduce_to_call(number);
        }
        module_.functions.add(std::move(merged_));
    }

private:
    /// The members share the merged function's parameters: each takes the first few of each type.
    void share_parameters() {
        merged_.parameters.push_back(merged_.add_variable(ir::Type::I32, "member"));
        std::map<ir::Type, std::vector<std::size_t>> slots_of_type;
        for (const ir::FunctionId id : members_) {
            const ir::Function& member = module_.functions[id];
            std::map<ir::Type, std::size_t> used;
            std::vector<std::size_t>& slots = slots_.emplace_back();
            for (const ir::TempId parameter : member.parameters) {
                const ir::Type type = member.temps[parameter].type;
                if (used[type] == slots_of_type[type].size()) {
                    slots_of_type[type].push_back(merged_.parameters.size());
                    merged_.parameters.push_back(merged_.add_temp(type));
                }
                slots.push_back(slots_of_type[type][used[type]++]);
            }
        }
    }

    std::vector<Operand> arguments_for(std::size_t number, const std::vector<Operand>& own) const {
        std::vector<Operand> arguments(merged_.parameters.size(), Operand::integer(0));
        arguments.front() = Operand::integer(static_cast<std::int32_t>(number));
        for (std::size_t index = 0; index < own.size(); ++index) {
            arguments[slots_[number][index]] = own[index];
        }
        return arguments;
    }

    /// Adds a block that tests the member's number, and then the member's own blocks.
    void add_member(std::size_t number) {
        const ir::Function& member = module_.functions[members_[number]];
        const Offsets offsets{merged_.temps.size(), merged_.locals.size(), merged_.blocks.size() + 1};
        for (const ir::Temp& temp : member.temps) {
            merged_.temps.add({temp.type, temp.name ? merged_.names.add(member.names[temp.name]) : ir::NameId()});
        }
        for (const ir::Object& local : member.locals) {
            merged_.locals.add(local);
        }
        ir::Block test{{{.op = Op::Jump}}, {ir::BlockId(offsets.blocks)}};
        if (number + 1 < members_.size()) {
            test.quads = {{Op::Branch, ir::Type::I32, merged_.parameters.front(), arguments_for(number, {}).front()}};
            test.targets[1] = ir::BlockId(offsets.blocks + member.blocks.size());
        }
        merged_.blocks.add(std::move(test));
        for (const ir::Block& block : member.blocks) {
            merged_.blocks.add(copy_of(block, member, offsets));
        }
        std::vector<Quad> copies;
        for (std::size_t index = 0; index < member.parameters.size(); ++index) {
            const ir::TempId own(offsets.temps + member.parameters[index].index());
            copies.push_back({Op::Copy, merged_.temps[own].type, merged_.parameters[slots_[number][index]], {}, own});
        }
        std::vector<Quad>& entry = merged_.blocks[ir::BlockId(offsets.blocks)].quads;
        entry.insert(entry.begin(), copies.begin(), copies.end());
    }

    /// Where one member's temporaries, locals and blocks begin among the merged function's.
    struct Offsets {
        std::size_t temps;
        std::size_t locals;
        std::size_t blocks;
    };

    ir::Block copy_of(ir::Block block, const ir::Function& member, const Offsets& offsets) {
        const auto renumber = [&](Operand& value) {
            if (value.is_temp()) {
                value = ir::TempId(offsets.temps + value.bits());
            } else if (value.is_local()) {
                value = ir::LocalId(offsets.locals + value.bits());
            }
        };
        for (Quad& quad : block.quads) {
            quad = merged_.clone(quad, member);
            ir::for_each_use(merged_, quad, renumber);
            if (quad.defined()) {
                renumber(quad.result);
            }
            if (quad.op == Op::Call) {
                redirect(quad);
            } else if (quad.op == Op::Return && quad.type == ir::Type::Void) {
                quad = {Op::Return, ir::Type::I32, Operand::integer(0), {}, {}, quad.position};
            }
        }
        for (ir::BlockId& successor : block.successors()) {
            successor = ir::BlockId(offsets.blocks + successor.index());
        }
        return block;
    }

    void redirect(Quad& call) {
        const auto member = std::ranges::lower_bound(members_, call.arg1.function());
        if (member != members_.end() && *member == call.arg1.function()) {
            merged_.arguments(call) = arguments_for(member - members_.begin(), merged_.arguments(call));
            call.arg1 = merged_id_;
        }
    }

    void reduce_to_call(std::size_t number) {
        ir::Function& member = module_.functions[members_[number]];
        const ir::Type type = member.return_type;
        const Operand result = type == ir::Type::Void ? Operand() : member.add_temp(type);
        const ir::ArgumentsId arguments =
            member.argument_lists.add(arguments_for(number, {member.parameters.begin(), member.parameters.end()}));
        member.locals.clear();
        member.blocks.clear();
        member.blocks.add({{{Op::Call, type, merged_id_, arguments, result, member.position},
                            {Op::Return, type, result, {}, {}, member.position}}});
    }

    ir::Module& module_;
    const std::vector<ir::FunctionId>& members_;
    ir::FunctionId merged_id_;
    ir::Function merged_;
    std::vector<std::vector<std::size_t>> slots_; ///< for each member's parameters, their places among the merged ones
};

} // namespace

bool has_mutual_pointer_result(const ir::Module& module) {
    const auto returns_pointer = [&](ir::FunctionId id) { return module.functions[id].return_type == ir::Type::Ptr; };
    return std::ranges::any_of(find_groups(module), [&](const std::vector<ir::FunctionId>& group) {
        return std::ranges::any_of(group, returns_pointer);
    });
}

void merge_mutual_recursion(ir::Module& module) {
    for (const std::vector<ir::FunctionId>& group : find_groups(module)) {
        Merger(module, group).merge();
    }
}

} // namespace quadc::courses::pku::koopa
