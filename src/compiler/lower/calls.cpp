// Procedure calls (Dragon book, section 6.9). A format is split into simple calls here, so no target needs `printf`.
#include "lang/format.h"
#include "lower/expressions.h"

namespace quadc::lower {
namespace {

/// The digits after the point of C's %f.
constexpr Operand default_precision = Operand::integer(6);

} // namespace

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Call& node) {
    return call(expr, node, types_.in_register(expr.type));
}

/// The caller provides the storage for the result.
Places ExpressionLowerer::call_for_aggregate(const Expr& expr, const ast::Call& node) {
    const Places result = activation_.allocate_unnamed(expr.type, "result");
    call(expr, node, ir::Type::Void, &result);
    return result;
}

/// The hidden arguments come first: see Activation::enter.
Operand ExpressionLowerer::call(const Expr& expr, const ast::Call& call, ir::Type wanted, const Places* aggregate) {
    using Form = lang::LibraryFunction::Form;
    const SymbolId callee = tree_[call.callee].symbol;
    std::vector<Operand> values = arguments(expr, call.arguments, tree_[callee].parameters);
    const lang::LibraryFunction* library = tree_[callee].library;
    if (library == nullptr) {
        std::vector<Operand> hidden = activation_.link_for(callee);
        for (const ir::Type element : aggregate != nullptr ? types_.elements(expr.type) : lang::Elements()) {
            hidden.push_back((*aggregate)[element].base);
        }
        values.insert(values.begin(), hidden.begin(), hidden.end());
        const Operand result = emit_call(program_.function(callee), std::move(values), wanted);
        checks_.add(Check::Result, {Operand::integer(result.is_none() ? 0 : 1)});
        return result;
    }
    if (library->form == Form::FloatLine) {
        call_routine(library->routine, {values[0], default_precision});
        print_text("\n");
        return {};
    }
    if (library->form == Form::Operation) {
        values.resize(2);
        return code_.compute({library->op, types_.in_register(library->result), values[0], values[1]});
    }
    if (library->form == Form::CallWithLine) {
        values.push_back(Operand::integer(program_.source.line_of(expr.range.begin)));
    }
    if (library->routine == ir::Routine::PutString) {
        checks_.string(Check::Read, values[0]);
    }
    const Operand result = call_routine(library->routine, values);
    return result.is_none() ? Operand::integer(0)
                            : wrapped(result, library->result); // MiniDecaf declares `int putint(int)`
}

Operand ExpressionLowerer::call_routine(ir::Routine routine, const std::vector<Operand>& arguments) {
    const Operand result = emit_call(program_.routine(routine), arguments, info(routine).result);
    checks_.routine(routine, arguments, result);
    return result;
}

Operand ExpressionLowerer::emit_call(ir::FunctionId function, std::vector<Operand> arguments, ir::Type wanted) {
    const ir::Quad quad{Op::Call, wanted, function, code_.function().argument_lists.add(std::move(arguments))};
    if (wanted != ir::Type::Void) {
        return code_.compute(quad);
    }
    code_.emit(quad);
    return {};
}

std::vector<Operand> ExpressionLowerer::arguments(const Expr& call, ast::ExprList list,
                                                  std::span<const TypeId> parameters) {
    std::vector<Operand> values;
    values.reserve(tree_.expressions.length(list));
    checks_.bracket(Check::BeginOperands, call);
    std::size_t number = 0;
    for (const Expr& argument : tree_.expressions.in(list)) {
        checks_.bracket(Check::NextOperand, call);
        const std::size_t first = values.size();
        if (parameters.empty()) {
            values.push_back(value(argument)); // that of an array is its address
        } else {
            pass(argument, parameters[number++], values);
        }
        for (std::size_t index = first; call.assigns && argument.next && index < values.size(); ++index) {
            values[index] = snapshot(values[index]);
        }
    }
    checks_.bracket(Check::EndOperands, call);
    code_.at(call.range.begin);
    return values;
}

/// Call by value or by reference. An aggregate is passed by value as the addresses of a copy that the caller makes.
void ExpressionLowerer::pass(const Expr& argument, TypeId parameter, std::vector<Operand>& values) {
    if (!types_.is_reference(parameter) && !types_.is_aggregate(parameter)) {
        values.push_back(value(argument));
        return;
    }
    const lang::Elements elements = types_.elements(argument.type);
    const bool is_shared = types_.is_reference(parameter) || types_.is_open_array(parameter);
    const bool needs_copy = !is_shared && argument.as<ast::Call>() == nullptr; // a result is a copy already
    const Places passed = needs_copy ? activation_.allocate_unnamed(parameter, "argument") : places(argument, elements);
    if (needs_copy) {
        copy_into(passed, parameter, argument);
    }
    code_.at(argument.range.begin);
    for (const ir::Type element : elements) {
        values.push_back(activation_.address(passed[element]));
    }
}

/// As in C, every argument is evaluated before anything is written.
Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Print& print) {
    using Kind = lang::FormatPiece::Kind;
    const std::string& format = tree_.strings[tree_[print.format].as<ast::String>()->text];
    const std::vector<lang::FormatPiece> pieces = lang::split_format(format, program_.dialect);
    const bool text_may_come_first =
        checks_.refuses(lang::OpenPoint::FormatOrder) && !pieces.empty() && pieces[0].kind == Kind::Text;
    if (text_may_come_first) {
        checks_.bracket(Check::BeginOperands, expr);
    }
    const std::vector<Operand> values = arguments(expr, print.arguments);
    if (text_may_come_first) {
        for (const Check check : {Check::NextOperand, Check::FormatText, Check::EndOperands}) {
            checks_.bracket(check, expr);
        }
    }
    auto next = values.begin();
    for (const lang::FormatPiece& piece : pieces) {
        switch (piece.kind) {
        case Kind::Decimal: call_routine(ir::Routine::PutInt, {*next++}); break;
        case Kind::Character: call_routine(ir::Routine::PutChar, {*next++}); break;
        case Kind::String:
            checks_.string(Check::Read, *next);
            call_routine(ir::Routine::PutString, {*next++});
            break;
        case Kind::Hexadecimal: call_routine(ir::Routine::PutFloat, {*next++}); break;
        case Kind::Fixed: call_routine(ir::Routine::PutFixed, {*next++, Operand::integer(piece.precision)}); break;
        default: print_text(piece.text); break;
        }
    }
    return {};
}

void ExpressionLowerer::print(const Expr& expr) {
    code_.at(expr.range.begin);
    if (const auto* string = expr.as<ast::String>()) {
        print_text(tree_.strings[string->text]);
        return;
    }
    if (expr.type == lang::bool_type) {
        print_boolean(expr);
        return;
    }
    const Operand printed = value(expr);
    code_.at(expr.range.begin);
    switch (types_[expr.type].kind) {
    case lang::TypeKind::Int: call_routine(ir::Routine::PutInt, {printed}); break;
    case lang::TypeKind::Char: call_routine(ir::Routine::PutChar, {printed}); break;
    case lang::TypeKind::Float: call_routine(ir::Routine::PutFixed, {printed, default_precision}); break;
    default: call_routine(ir::Routine::PutString, {printed}); break;
    }
}

void ExpressionLowerer::print_boolean(const Expr& expr) {
    const Exits exits = condition(expr);
    code_.backpatch_here("true", exits.if_true);
    print_text("true");
    const JumpList done = code_.jump("next");
    code_.backpatch_here("false", exits.if_false);
    print_text("false");
    code_.backpatch_here("next", done);
}

void ExpressionLowerer::print_text(const std::string& text) {
    if (text.size() == 1) {
        call_routine(ir::Routine::PutChar, {Operand::integer(static_cast<unsigned char>(text[0]))});
    } else {
        call_routine(ir::Routine::PutString, {program_.string(text)});
    }
}

} // namespace quadc::lower
