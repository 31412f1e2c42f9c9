// The DAG of a basic block (Dragon book, section 8.5.1). A quadruple whose operator and children are those of an
// earlier node shares that node, which is how a local common subexpression shows. A store or a call kills the loads
// that it may change, and a killed node is never shared again (section 8.5.5).
#include "lab/views/analyses.h"
#include "lab/views/subgraph.h"
#include "support/lists.h"
#include "support/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace quadc::lab::views {
namespace {

struct DagNode {
    std::string label; ///< an operator; for a leaf, a constant or a variable's first value, as in "a0"
    std::vector<std::size_t> children{};
    std::vector<std::string> variables{}; ///< those that hold its value now
    ir::Operand object{};                 ///< the global or local that this address lies in, if that is known
    bool is_killed = false;
};

std::string dag_node_name(std::size_t node) {
    return fmt::format("n{}", node + 1);
}

class DagBuilder {
public:
    explicit DagBuilder(const Subject& subject) : subject_(subject) {}

    const std::vector<DagNode>& nodes() const { return nodes_; }

    /// Returns what was done, in words.
    std::string add(const ir::Quad& quad) {
        std::vector<std::size_t> children;
        ir::for_each_use(subject_.function, quad, [&](ir::Operand use) { children.push_back(node_of(use)); });
        if (quad.op == ir::Op::Copy) {
            attach(quad, children.front());
            return "labels " + dag_node_name(children.front());
        }
        Key key{quad.op, quad.type, quad.relation, children};
        if (ir::is_commutative(quad.op)) {
            std::ranges::sort(std::get<std::vector<std::size_t>>(key));
        }
        if (const auto found = shared_.find(key); found != shared_.end() && !nodes_[found->second].is_killed) {
            attach(quad, found->second);
            return "finds " + dag_node_name(found->second);
        }
        const std::size_t node = nodes_.size();
        const ir::Operand object = children.empty() ? ir::Operand() : nodes_[children.front()].object;
        nodes_.push_back({operator_of(quad), children, {}, quad.op == ir::Op::Address ? object : ir::Operand()});
        attach(quad, node);
        if (ir::is_pure(quad.op) || quad.op == ir::Op::Load) {
            shared_[key] = node;
        }
        if (quad.op == ir::Op::Load) {
            loads_.push_back(node);
        }
        const std::string killed =
            writes_memory(quad) ? kill_loads(quad.op == ir::Op::Store ? object : ir::Operand()) : "";
        return "makes " + dag_node_name(node) + killed;
    }

private:
    using Key = std::tuple<ir::Op, ir::Type, ir::Relation, std::vector<std::size_t>>;

    std::size_t node_of(ir::Operand value) {
        const auto [entry, is_new] = current_.emplace(value, nodes_.size());
        if (is_new) {
            const std::string name = subject_.printer.operand_text(value);
            // The first value of t1 is written "t1_0", since "t10" would be another temporary.
            const std::string_view mark = !value.is_temp() ? "" : is_digit(name.back()) ? "_0" : "0";
            nodes_.push_back({.label = name + std::string(mark),
                              .object = value.is_global() || value.is_local() ? value : ir::Operand()});
        }
        return entry->second;
    }

    void attach(const ir::Quad& quad, std::size_t node) {
        if (!quad.defined()) {
            return;
        }
        const std::string name = subject_.printer.operand_text(quad.result);
        if (const auto old = current_.find(quad.result); old != current_.end()) {
            std::erase(nodes_[old->second].variables, name);
        }
        current_[quad.result] = node;
        nodes_[node].variables.push_back(name);
    }

    std::string operator_of(const ir::Quad& quad) const {
        if (quad.op == ir::Op::Call) {
            return "call " + subject_.printer.operand_text(quad.arg1);
        }
        const bool has_relation = quad.op == ir::Op::Compare || quad.op == ir::Op::Branch;
        return fmt::format("{}{}", ir::info(quad.op).spelling, has_relation ? ir::name_of(quad.relation) : "");
    }

    bool writes_memory(const ir::Quad& quad) const {
        if (quad.op != ir::Op::Call) {
            return quad.op == ir::Op::Store;
        }
        const std::optional<ir::Routine> routine = subject_.module.functions[quad.arg1.function()].routine();
        return !routine || ir::info(*routine).memory == ir::MemoryUse::Writes;
    }

    /// Without a known object, any memory may have changed.
    std::string kill_loads(ir::Operand object) {
        std::vector<std::size_t> killed;
        for (const std::size_t load : loads_) {
            const ir::Operand loaded = nodes_[nodes_[load].children.front()].object;
            if (!nodes_[load].is_killed && (object.is_none() || loaded.is_none() || loaded == object)) {
                nodes_[load].is_killed = true;
                killed.push_back(load);
            }
        }
        return killed.empty() ? "" : ", and kills " + joined(killed, ", ", dag_node_name);
    }

    const Subject& subject_;
    std::vector<DagNode> nodes_;
    std::map<ir::Operand, std::size_t> current_;
    std::map<Key, std::size_t> shared_;
    std::vector<std::size_t> loads_;
};

std::string draw_dag(const Subject& subject, ir::BlockId block, const std::vector<DagNode>& nodes) {
    Subgraph drawing(fmt::format("{}_{}", subject.id.index(), block.index()),
                     fmt::format("{}: {}", subject.names.functions[subject.id], ir::label_of(block)));
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const DagNode& node = nodes[index];
        const std::string variables =
            node.variables.empty() ? "" : fmt::format("  [{}]", fmt::join(node.variables, ", "));
        drawing.add_node(index, node.label + variables,
                         fmt::format("shape={} ordering=out{}", node.children.empty() ? "plaintext" : "ellipse",
                                     node.is_killed ? " style=dashed" : ""));
        for (const std::size_t child : node.children) {
            drawing.add_edge(index, child);
        }
    }
    return drawing.text();
}

} // namespace

Page show_dags(const Subject& subject) {
    Page page(subject);
    page.data["blocks"] = page.data["steps"] = page.data["nodes"] = Json::array();
    for (const ir::BlockId id : subject.blocks) {
        const ir::Block& block = subject.function.blocks[id];
        DagBuilder builder(subject);
        Json steps = Json::array();
        for (const ir::Quad& quad : block.quads) {
            if (quad.op != ir::Op::Jump) {
                steps.push_back({{"quadruple", subject.printer.quad_text(quad, &block)}, {"step", builder.add(quad)}});
            }
        }
        if (steps.empty()) {
            continue;
        }
        Json nodes = Json::array();
        for (const DagNode& node : builder.nodes()) {
            nodes.push_back({{"node", dag_node_name(nodes.size())},
                             {"label", node.label},
                             {"children", transformed(node.children, dag_node_name)},
                             {"variables", node.variables}});
        }
        page.data["blocks"].push_back(ir::label_of(id));
        page.add_to_series("steps", "Building the DAG of " + ir::label_of(id), std::move(steps));
        page.add_to_series("nodes", "The DAG of " + ir::label_of(id), std::move(nodes));
        page.drawing += draw_dag(subject, id, builder.nodes());
    }
    return page;
}

} // namespace quadc::lab::views
