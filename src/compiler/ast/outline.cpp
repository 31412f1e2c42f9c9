// Turns the syntax tree into an outline.
#include "ast/print.h"

#include "support/text.h"

#include <fmt/format.h>

namespace quadc::ast {
namespace {

class Outliner {
public:
    explicit Outliner(const Tree& tree) : tree_(tree) {}

    Outline run() {
        const Range whole = tree_.program.empty()
                                ? Range()
                                : Range{tree_[tree_.program.first].range.begin, tree_[tree_.program.last].range.end};
        outline_.root = add({"Program", "", whole, all(tree_.program)});
        return std::move(outline_);
    }

private:
    using Children = std::vector<OutlineId>;

    OutlineId add(OutlineNode node) {
        std::erase(node.children, OutlineId()); // the parts that are absent
        return outline_.nodes.add(std::move(node));
    }

    std::string name(NameId id) const { return id ? std::string(tree_.names[id]) : ""; }

    std::string type_name(TypeId type) const {
        if (!is_written(type)) {
            return tree_.types.name(type);
        }
        const WrittenType& written = tree_.written_types[type];
        constexpr std::array<std::string_view, 4> kinds{"", "array", "record", "pointer"};
        return written.resolved ? tree_.types.name(written.resolved)
               : written.name   ? name(written.name)
                                : std::string(kinds[static_cast<std::size_t>(written.kind)]);
    }

    std::string typed(std::string_view detail, TypeId type) const {
        return type ? fmt::format("{}{}: {}", detail, detail.empty() ? "" : " ", type_name(type)) : std::string(detail);
    }

    template <typename Key>
    Children all(List<Key> list, Children children = {}) {
        for (Key id = list.first; id; id = tree_[id].next) {
            children.push_back(of(id));
        }
        return children;
    }

    /// A node that only says which part of its parent it is.
    template <typename Key>
    OutlineId part(std::string label, Key id) {
        return id ? add({std::move(label), "", tree_[id].range, {of(id)}}) : OutlineId();
    }

    OutlineId of(ExprId id) {
        if (!id) {
            return {};
        }
        const Expr& expr = tree_[id];
        OutlineNode node = std::visit([&](const auto& inner) { return describe(inner); }, expr.node);
        node.detail = typed(node.detail, expr.type);
        node.range = expr.range;
        return add(std::move(node));
    }

    OutlineId of(StmtId id) {
        if (!id) {
            return {};
        }
        OutlineNode node = std::visit([&](const auto& inner) { return describe(inner); }, tree_[id].node);
        node.range = tree_[id].range;
        return add(std::move(node));
    }

    /// Only a type that has parts gets a node.
    OutlineId of(TypeId id) {
        if (!is_written(id)) {
            return {};
        }
        const WrittenType& type = tree_.written_types[id];
        switch (type.kind) {
        case WrittenType::Kind::Array:
            return add({"ArrayType", type_name(id), type.range, {of(type.low), of(type.high), of(type.element)}});
        case WrittenType::Kind::Record: return add({"RecordType", type_name(id), type.range, all(type.fields)});
        default: return of(type.element);
        }
    }

    OutlineId of(StepId id) {
        const Step& step = tree_[id];
        return add({"Operator", typed(info(step.op).spelling, step.type), step.range, {of(step.operand)}});
    }

    OutlineId of(DeclaratorId id) {
        const Declarator& declarator = tree_[id];
        const TypeId type = declarator.symbol ? tree_[declarator.symbol].type : declarator.base;
        Children children;
        for (ExprId size = declarator.sizes.first; size; size = tree_[size].next) {
            children.push_back(part("Size", size));
        }
        children.push_back(of(declarator.initialiser));
        const std::string_view brackets = declarator.omits_length && !declarator.symbol ? "[]" : "";
        const std::string detail = typed(name(declarator.name), type).append(brackets);
        return add(
            {"Declarator", detail + (declarator.is_reference ? "&" : ""), declarator.range, std::move(children)});
    }

    static OutlineNode node(std::string label, std::string_view detail = "", Children children = {}) {
        return {std::move(label), std::string(detail), {}, std::move(children)};
    }

    // Expressions

    OutlineNode describe(const Literal& it) { return node("Literal", number_text(it.value)); }
    OutlineNode describe(const String& it) { return node("String", c_quoted(tree_.strings[it.text])); }
    OutlineNode describe(const Variable& it) { return node("Variable", name(it.name)); }
    OutlineNode describe(const Index& it) { return node("Index", "", {of(it.array), of(it.index)}); }
    OutlineNode describe(const Call& it) { return node("Call", name(tree_[it.callee].name), all(it.arguments)); }
    OutlineNode describe(const Print& it) { return node("Print", "", all(it.arguments, {of(it.format)})); }
    OutlineNode describe(const Prefix& it) { return node("Unary", spelling(it.op), {of(it.operand)}); }
    OutlineNode describe(const Assign& it) { return node("Assign", "", {of(it.target), of(it.value)}); }
    OutlineNode describe(const Cast& it) { return node("Cast", "", {of(it.operand)}); }
    OutlineNode describe(const Convert& it) { return node("Convert", "", {of(it.operand)}); }
    OutlineNode describe(const Braces& it) { return node("List", "", all(it.items)); }
    OutlineNode describe(const Member& it) { return node("Field", name(it.name), {of(it.record)}); }
    OutlineNode describe(const Let& it) { return node("Let", "", {of(it.temporary), of(it.body)}); }

    OutlineNode describe(const Chain& it) {
        if (it.steps.first != it.steps.last) {
            return node("Chain", "", all(it.steps, {of(it.first)}));
        }
        const Step& only = tree_[it.steps.first];
        return node("Binary", info(only.op).spelling, {of(it.first), of(only.operand)});
    }

    OutlineNode describe(const Conditional& it) {
        return node("Conditional", "", {of(it.test), of(it.if_true), of(it.if_false)});
    }

    OutlineNode describe(const Update& it) {
        const Step& step = tree_[it.step];
        return node(it.gives_old_value ? "Postfix" : "Update", info(step.op).spelling,
                    {of(it.target), of(step.operand)});
    }

    // Statements

    OutlineNode describe(const Block& it) { return node(it.is_scope ? "Block" : "Sequence", "", all(it.items)); }
    OutlineNode describe(const Empty&) { return node("Empty"); }
    OutlineNode describe(const Evaluate& it) { return node("Evaluate", "", {of(it.expression)}); }
    OutlineNode describe(const Break&) { return node("Break"); }
    OutlineNode describe(const Continue&) { return node("Continue"); }
    OutlineNode describe(const Return& it) { return node("Return", "", {of(it.value)}); }
    OutlineNode describe(const Labelled& it) { return node("Label", name(it.label), {of(it.statement)}); }
    OutlineNode describe(const Goto& it) { return node("Goto", name(it.label)); }
    OutlineNode describe(const Read& it) { return node("Read", "", {of(it.target)}); }
    OutlineNode describe(const Write& it) { return node("Write", "", {of(it.value)}); }
    OutlineNode describe(const Input& it) { return node("Input", "", all(it.targets)); }
    OutlineNode describe(const Output& it) { return node(it.ends_line ? "OutputLine" : "Output", "", all(it.values)); }

    OutlineNode describe(const Switch& it) {
        return node(it.falls_through ? "Switch" : "Case", "", all(it.arms, {of(it.value)}));
    }

    OutlineNode describe(const Arm& it) {
        Children children = all(it.labels);
        children.push_back(of(it.body));
        return node(it.labels.empty() ? "Default" : "Arm", "", std::move(children));
    }

    OutlineNode describe(const CountedLoop& it) {
        return node("CountedFor", it.counts_down ? "downto" : "to",
                    {of(it.variable), of(it.first), of(it.last), of(it.body)});
    }

    OutlineNode describe(const Declaration& it) {
        constexpr std::array<std::string_view, 4> storages{"", "const", "static", "type"};
        return node("Declaration", storages[static_cast<std::size_t>(it.storage)], all(it.declarators, {of(it.type)}));
    }

    OutlineNode describe(const Function& it) {
        Children children = all(it.parameters);
        for (const OutlineId parameter : children) {
            outline_.nodes[parameter].label = "Parameter";
        }
        children.push_back(of(it.body));
        const Declarator& heading = tree_[it.heading];
        return node(it.body ? "Function" : "Prototype", typed(name(heading.name), heading.base), std::move(children));
    }

    OutlineNode describe(const If& first) {
        Children children{of(first.test), of(first.then)};
        const If* link = &first;
        while (const If* next = tree_.else_if(*link)) {
            const Range range{tree_[link->otherwise].range.begin, tree_[next->then].range.end};
            children.push_back(add({"ElseIf", "", range, {of(next->test), of(next->then)}}));
            link = next;
        }
        children.push_back(part("Else", link->otherwise));
        return node("If", "", std::move(children));
    }

    OutlineNode describe(const Loop& it) {
        switch (it.kind) {
        case Loop::Kind::While: return node("While", "", {of(it.test), of(it.body)});
        case Loop::Kind::DoWhile: return node("DoWhile", "", {of(it.body), of(it.test)});
        case Loop::Kind::RepeatUntil: return node("RepeatUntil", "", {of(it.body), of(it.test)});
        default:
            return node("For", "",
                        {part("Start", it.start), part("Test", it.test), part("Step", it.step), of(it.body)});
        }
    }

    const Tree& tree_;
    Outline outline_;
};

} // namespace

std::string number_text(ir::Operand number) {
    return number.is_float() ? fmt::format("{}", number.float_value()) : std::to_string(number.int_value());
}

Outline outline_of(const Tree& tree) {
    return Outliner(tree).run();
}

} // namespace quadc::ast
