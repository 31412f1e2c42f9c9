// Checks the bodies of functions, methods and constructors, and the initialisers of fields.
#include "nullcat/check/check.h"
#include "nullcat/check/expression_checker.h"
#include "nullcat/check/loops.h"
#include "nullcat/messages.h"
#include "support/lists.h"

namespace quadc::nullcat {
namespace {

/// An assignment for each initialiser of the static fields, or of the others, in the order written.
Stmts field_initialisers(Program& program, const ClassDefinition& owner, bool of_static) {
    Stmts assignments;
    for (const FieldDefinition& definition : owner.fields) {
        if (definition.initial_value != nullptr && definition.field->flags.has(Flags::Static) == of_static) {
            const Range place = owner.file->tree().place(definition.node);
            const Expr* object = of_static ? nullptr : program.make.expr({ExprKind::This, owner.type, place});
            const Expr* target = program.make.field(owner.type, *definition.field, object, place);
            assignments.push_back(program.make.assign(target, definition.initial_value, place));
        }
    }
    return assignments;
}

class BodyChecker {
public:
    BodyChecker(Program& program, ClassDefinition& owner, MethodDefinition& definition)
        : program_(program), types_(program.types), make_(program.make), class_(owner), definition_(definition),
          method_(*definition.method), file_(*owner.file), tree_(file_.tree()),
          check_(program, owner, method_.flags.has(Flags::Static) ? Setting::TopLevel : Setting::Object) {}

    const Stmt* body(const Stmt* initialisers) {
        const NodeId block_node = definition_.node ? tree_.parts<4>(definition_.node)[3] : NodeId();
        const Range range = block_node ? tree_.range(block_node) : definition_.place;
        std::span<const NodeId> nodes = tree_.list(block_node);
        check_.locals().open();
        for (const Local* parameter : definition_.parameters) {
            bring_into_scope(parameter);
        }
        Stmts parts;
        if (method_.name == constructor_name) {
            const bool calls_super = !nodes.empty() && tree_.kind(nodes.front()) == NodeKind::SuperConstructor;
            const Expr* call = calls_super ? check_.super_constructor_call(nodes.front(), tree_.range(nodes.front()))
                                           : check_.super_constructor_call({}, definition_.place);
            parts = {make_.evaluate(call), initialisers};
            nodes = nodes.subspan(calls_super ? 1 : 0);
        }
        for (const NodeId node : nodes) {
            parts.push_back(statement(node));
        }
        const Stmt* whole = make_.block(std::move(parts), range);
        if (whole->can_complete && !method_.result->is(TypeKind::Void) && !method_.result->is(TypeKind::Error)) {
            check_.fail({range.end - 1, range.end}, messages::missing_return, method_.name, to_string(method_.result));
        }
        return whole;
    }

private:
    const Stmt* statement(NodeId node) {
        const Range range = tree_.range(node);
        switch (tree_.kind(node)) {
        case NodeKind::Var:
        case NodeKind::Val: return declaration(node);
        case NodeKind::Block: return block(node);
        case NodeKind::If: return if_statement(node);
        case NodeKind::While: return while_loop(node);
        case NodeKind::ForEach: return for_each(node);
        case NodeKind::ForRange: return for_range(node);
        case NodeKind::Assign: return assignment(node);
        case NodeKind::Println:
            return make_.evaluate(make_.println(tree_.first(node) ? check_.value(tree_.first(node)) : nullptr, range));
        case NodeKind::Return: return return_statement(node);
        case NodeKind::Break: return jump(StmtKind::Break, range);
        case NodeKind::Continue: return jump(StmtKind::Continue, range);
        case NodeKind::SuperConstructor: return make_.evaluate(check_.fail(range, messages::misplaced_super));
        default: return expression_statement(node);
        }
    }

    /// A lone `x == 1` was probably meant as an assignment, and a lone `-y` as the rest of the line before.
    const Stmt* expression_statement(NodeId node) {
        using enum NodeKind;
        constexpr NodeKind without_effect[] = {Comparison, Sum, Product, Negate, Not, Name};
        const Expr* value = check_.expression(node);
        if (!value->failed() && std::ranges::count(without_effect, tree_.kind(node)) > 0) {
            file_.diagnostics().warning(tree_.range(node), messages::unused_value);
        }
        return make_.stmt({StmtKind::Evaluate, tree_.range(node), value});
    }

    void bring_into_scope(const Local* local) {
        if (const Local* earlier = check_.locals().declare(local)) {
            file_.diagnostics()
                .error(local->place, messages::redeclared, local->name, "")
                .note(earlier->place, messages::declared_here);
        }
    }

    const Local* declare_local(NodeId node, TypeRef type) {
        const Local* local =
            make_.local({tree_.word(node), type, tree_.place(node), tree_.kind(node) == NodeKind::Val});
        bring_into_scope(local);
        definition_.locals.push_back(local);
        file_.record_type(node, type);
        return local;
    }

    const Stmt* declaration(NodeId node) {
        const auto [marks, type_node, value_node] = tree_.parts<3>(node);
        const Range range = tree_.range(node);
        if (!type_node) {
            const Expr* value = check_.inferring_value(value_node);
            return make_.declare(declare_local(node, value->type), value, range);
        }
        const TypeRef type = file_.resolve_type(type_node);
        const Expr* value = value_node ? check_.value_of_type(value_node, type) : make_.zero(type, range);
        return make_.declare(declare_local(node, type), value, range);
    }

    const Stmt* block(NodeId node) {
        check_.locals().open();
        Stmts parts = transformed(tree_.list(node), [&](NodeId part) { return statement(part); });
        check_.locals().close();
        return make_.block(std::move(parts), tree_.range(node));
    }

    const Expr* test(NodeId node) { return check_.value_of_type(node, types_.basic(TypeKind::Boolean)); }

    const Stmt* if_statement(NodeId node) {
        const auto [arms, otherwise] = tree_.parts<2>(node);
        Stmt made{StmtKind::If, tree_.range(node)};
        for (const NodeId arm : tree_.list(arms)) {
            const auto [condition, consequence] = tree_.parts<2>(arm);
            made.tests.push_back(test(condition));
            made.parts.push_back(block(consequence));
        }
        if (otherwise) {
            made.parts.push_back(block(otherwise));
            made.can_complete = std::ranges::any_of(made.parts, &Stmt::can_complete);
        }
        return make_.stmt(std::move(made));
    }

    struct LoopBody {
        const Stmt* block;
        bool has_break;
    };

    LoopBody loop_body(NodeId node) {
        breaks_seen_.push_back(false);
        const LoopBody checked{block(node), breaks_seen_.back()};
        breaks_seen_.pop_back();
        return checked;
    }

    const Stmt* jump(StmtKind kind, Range range) {
        if (breaks_seen_.empty()) {
            return make_.evaluate(check_.fail(range, messages::outside_loop, file_.source().text(range)));
        }
        if (kind == StmtKind::Break) {
            breaks_seen_.back() = true;
        }
        return make_.stmt({.kind = kind, .range = range, .can_complete = false});
    }

    const Stmt* while_loop(NodeId node) {
        const auto [condition_node, body_node] = tree_.parts<2>(node);
        const Range range = tree_.range(node);
        const Expr* condition = test(condition_node);
        const LoopBody checked = loop_body(body_node);
        const bool is_endless = condition->is_constant(TypeKind::Boolean) && condition->integer != 0;
        return make_.stmt({.kind = StmtKind::Loop,
                           .range = range,
                           .value = condition,
                           .parts = {checked.block, make_.block({}, range)},
                           .can_complete = !is_endless || checked.has_break});
    }

    /// Finishes a `for`, whose variable has a scope of its own around the body.
    const Stmt* for_loop(NodeId node, const std::optional<Walk>& walk) {
        check_.locals().open();
        const Local* variable = declare_local(node, walk ? walk->element->type : types_.basic(TypeKind::Error));
        const Stmt* checked = loop_body(tree_.list(node).back()).block;
        check_.locals().close();
        return walk ? make_for_loop(make_, *walk, variable, checked, tree_.range(node))
                    : make_.block({}, tree_.range(node));
    }

    const Stmt* for_each(NodeId node) {
        const Expr* sequence = check_.value(tree_.first(node));
        const std::optional<Walk> walk = walk_sequence(program_, sequence);
        if (!walk && !sequence->failed()) {
            const bool is_map = program_.classes.as_supertype(sequence->type, "java/util/Map") != nullptr;
            const char* advice = is_map                              ? "; use 'keySet()', 'values()' or 'entrySet()'"
                                 : sequence->type == types_.string() ? "; use 'toCharArray()'"
                                                                     : "";
            check_.fail(tree_.range(tree_.first(node)), messages::not_iterable, to_string(sequence->type), advice);
        }
        return for_loop(node, walk);
    }

    const Expr* range_end(NodeId node) {
        const Expr* end = check_.value(node);
        const TypeRef type = types_.unboxed(end->type);
        const bool is_whole = type->is_numeric() && type->kind <= TypeKind::Long;
        return is_whole || end->failed() ? end
                                         : check_.fail(tree_.range(node), messages::bad_range, to_string(end->type));
    }

    const Stmt* for_range(NodeId node) {
        const auto [from_node, to_node] = tree_.parts<2>(node);
        const Expr* from = range_end(from_node);
        const Expr* to = range_end(to_node);
        return for_loop(node,
                        from->failed() || to->failed() ? std::nullopt : std::optional(walk_range(program_, from, to)));
    }

    /// A constructor may assign those of its own object's `val` fields that have no initialiser.
    bool may_assign(const Expr& target) const {
        if (!target.field->flags.has(Flags::Final)) {
            return true;
        }
        return method_.name == constructor_name && target.field->owner == class_.info && !target.operands.empty() &&
               target.operands.front()->kind == ExprKind::This &&
               program_.field_definitions.at(target.field)->initial_value == nullptr;
    }

    const Stmt* assignment(NodeId node) {
        const auto [target_node, value_node] = tree_.parts<2>(node);
        const Range range = tree_.range(node);
        const Expr* target = check_.value(target_node);
        const Expr* value = check_.value_of_type(value_node, target->type);
        Stmts effects;
        if (target->kind == ExprKind::Sequence) { // a static field, reached through an object
            effects.push_back(make_.evaluate(target->operands.front()));
            target = target->operands.back();
        }
        if (target->field != nullptr) {
            target = target->kind == ExprKind::Cast ? target->operands.front() : target;
            value = make_.convert(value, target->field->erased_type);
        }

        if (target->local != nullptr && target->local->is_val) {
            file_.diagnostics()
                .error(target->range, messages::assignment_to_val, target->local->name, "a 'val'")
                .note(target->local->place, messages::declared_here);
        } else if (target->field != nullptr && !may_assign(*target)) {
            check_.fail(target->range, messages::assignment_to_val, target->field->name,
                        target->field->owner->is_from_source ? "a 'val'" : "final");
        } else if (target->local == nullptr && target->field == nullptr && target->kind != ExprKind::Element &&
                   !target->failed()) {
            check_.fail(tree_.range(target_node), messages::not_assignable);
        }
        if (target->local != nullptr && target->local == value->local) {
            file_.diagnostics().warning(range, messages::self_assignment, target->local->name);
        }
        effects.push_back(make_.assign(target, value, range));
        return make_.block(std::move(effects), range);
    }

    const Stmt* return_statement(NodeId node) {
        const NodeId value_node = tree_.first(node);
        const Range range = tree_.range(node);
        if (method_.result->is(TypeKind::Void)) {
            return make_.leave(value_node ? check_.fail(tree_.range(value_node), messages::return_has_value) : nullptr,
                               range);
        }
        return make_.leave(value_node ? check_.value_of_type(value_node, method_.result)
                                      : check_.fail(range, messages::return_needs_value, to_string(method_.result)),
                           range);
    }

    Program& program_;
    TypeTable& types_;
    Factory& make_;
    ClassDefinition& class_;
    MethodDefinition& definition_;
    const Method& method_;
    FileScope& file_;
    const Tree& tree_;
    ExpressionChecker check_;
    std::vector<bool> breaks_seen_; ///< one for each enclosing loop
};

} // namespace

void check_field(Program& program, FieldDefinition& definition, int depth) {
    if (definition.progress != FieldDefinition::Progress::Unchecked) {
        return;
    }
    definition.progress = FieldDefinition::Progress::BeingChecked;
    Field& field = *definition.field;
    FileScope& file = *definition.owner->file;
    ExpressionChecker check(program, *definition.owner,
                            field.flags.has(Flags::Static) ? Setting::TopLevel : Setting::Object, depth);
    check.set_initialised_field(definition);
    const NodeId value = file.tree().parts<3>(definition.node)[2];
    if (field.type == nullptr) {
        definition.initial_value = check.inferring_value(value);
        field.type = definition.initial_value->type;
        field.erased_type = program.types.erasure(field.type);
    } else if (value) {
        definition.initial_value = check.value_of_type(value, field.type);
    }
    file.record_type(definition.node, field.type);
    definition.progress = FieldDefinition::Progress::Checked;
}

void check_bodies(Program& program, ClassDefinition& definition) {
    for (FieldDefinition& field : definition.fields) {
        check_field(program, field);
    }
    const Stmt* initialisers = program.make.block(field_initialisers(program, definition, false), definition.place);
    for (MethodDefinition& method : definition.methods) {
        if (!method.method->flags.has(Flags::Abstract)) {
            method.body = BodyChecker(program, definition, method).body(initialisers);
        }
    }
    if (Stmts assignments = field_initialisers(program, definition, true); !assignments.empty()) {
        const Range range{assignments.front()->range.begin, assignments.back()->range.end};
        const Method initialiser =
            make_method(program.types, class_initialiser_name, Flags::Static, {}, program.types.basic(TypeKind::Void));
        MethodDefinition& added = program.add_hidden_method(definition, initialiser, assignments.front()->range);
        added.body = program.make.block(std::move(assignments), range);
    }
}

} // namespace quadc::nullcat
