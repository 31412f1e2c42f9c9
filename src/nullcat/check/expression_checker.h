// Gives expressions their types, and turns them into bound trees. After a fault the result has the error type, which
// fits everywhere, so each fault is reported once. The work is divided among expressions.cpp, operators.cpp,
// names.cpp and calls.cpp.
#pragma once

#include "nullcat/check/locals.h"
#include "nullcat/check/program.h"

namespace quadc::nullcat {

/// Where an expression stands, which decides whether there is a `this`.
enum class Setting : std::uint8_t { TopLevel, Object, SuperArguments };

/// Checks a field's initialiser, if that has not been done, and so infers its type if none is stated.
/// `depth` is that of the expressions that are waiting for the answer.
void check_field(Program& program, FieldDefinition& definition, int depth = 0);

class ExpressionChecker {
public:
    ExpressionChecker(Program& program, ClassDefinition& owner, Setting setting, int depth = 0)
        : program_(program), classes_(program.classes), types_(program.types), make_(program.make), class_(owner),
          file_(*owner.file), tree_(file_.tree()), setting_(setting), depth_(depth) {}

    LocalScopes& locals() { return locals_; }
    void set_initialised_field(const FieldDefinition& field) { initialised_field_ = &field; }

    /// `wanted`, if not null, guides array literals and generic calls, but the result need not have that type.
    const Expr* expression(NodeId node, TypeRef wanted = nullptr);

    /// Refuses a call that returns nothing.
    const Expr* value(NodeId node, TypeRef wanted = nullptr);

    /// Converts as an assignment does.
    const Expr* value_of_type(NodeId node, TypeRef type);

    /// The value of a variable whose type is to be inferred from it.
    const Expr* inferring_value(NodeId node);

    /// `node` is a SuperConstructor, or absent for the call that a constructor makes without saying so.
    const Expr* super_constructor_call(NodeId node, Range place);

    const Expr* self(Range range) { return make_.expr({ExprKind::This, class_.type, range}); }

    template <typename... Arguments>
    const Expr* fail(Range range, const Message& message, const Arguments&... arguments) {
        file_.diagnostics().error(range, message, arguments...);
        return make_.error(range);
    }

private:
    /// What the part of a dotted name read so far stands for: exactly one of a value, a class and a package.
    struct Meaning {
        const Expr* value = nullptr;
        TypeRef type = nullptr;
        std::string package{};
        Range range{};
    };

    /// A call whose arguments have been checked.
    struct CallSite {
        std::string name;
        Range place;
        Exprs arguments{};
        Types argument_types{};
        TypeRef wanted = nullptr;
    };

    using Candidates = std::vector<Inherited<Method>>;

    // expressions.cpp
    const Expr* dispatch(NodeId node, TypeRef wanted);
    const Expr* array_literal(NodeId node, TypeRef wanted);
    TypeRef common_type(const Exprs& values);
    const Expr* element(const Expr* array, NodeId index);
    const Expr* cast(NodeId node);
    bool is_castable(TypeRef from, TypeRef to);
    const Expr* instance_test(NodeId node);
    const Expr* lacks_this(Range range, std::string_view word);

    // operators.cpp
    const Expr* negation(NodeId node);
    const Expr* logical_chain(NodeId node, ExprKind kind);
    const Expr* arithmetic_chain(NodeId node);
    const Expr* arithmetic(NodeId spelling, const Expr* left, const Expr* right);
    const Expr* comparison(NodeId node);
    const Expr* object_equality(const Expr* left, const Expr* right, Range range);
    TypeRef promoted(TypeRef left, TypeRef right) const;

    // names.cpp
    const Expr* postfix(NodeId node, TypeRef wanted);
    Meaning simple_name_meaning(NodeId name);
    Meaning member_meaning(const Meaning& left, NodeId name);
    Meaning class_meaning(TypeRef type, Range range);
    const Expr* as_value(const Meaning& meaning);
    const Expr* field_of_value(const Expr* object, NodeId name);
    const Expr* read_field(TypeRef through, const Inherited<Field>& found, const Expr* object, Range range);
    bool settle_type(const Field& field, Range use);
    bool is_accessible(const ClassInfo& owner, Flags flags, TypeRef through);
    const Expr* unknown_member(TypeRef type, NodeId name);
    std::vector<std::string_view> member_names(TypeRef type, bool of_methods);

    // calls.cpp
    CallSite call_site(std::string_view name, Range place, NodeId arguments, const Candidates& candidates,
                       TypeRef wanted = nullptr);
    std::optional<Choice> choose(const CallSite& site, Candidates candidates, TypeRef through);
    void report_overloads(const CallSite& site, const Message& message, const Candidates& candidates);
    const Expr* function_call(NodeId node, TypeRef wanted);
    const Expr* unknown_function(const CallSite& site);
    const Expr* array_copy(const Expr* array, Range place);
    const Expr* member_call(const Meaning& left, NodeId node, TypeRef wanted);
    const Expr* invoke(const CallSite& site, const Choice& choice, TypeRef through, const Expr* receiver);
    const Expr* builtin_call(const Meaning& package, const CallSite& site);
    const Expr* super_call(NodeId node, TypeRef wanted);
    Candidates super_methods(std::string_view name);
    bool takes_place_of(const Inherited<Method>& rival, const Inherited<Method>& method);
    TypeRef supertype_with(const Method& method);
    const Expr* new_object(NodeId node);

    Program& program_;
    ClassTable& classes_;
    TypeTable& types_;
    Factory& make_;
    ClassDefinition& class_;
    FileScope& file_;
    const Tree& tree_;
    Setting setting_;
    int depth_;
    LocalScopes locals_;
    const FieldDefinition* initialised_field_ = nullptr;
};

} // namespace quadc::nullcat
