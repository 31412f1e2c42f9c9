// Procedure calls (Dragon book, section 6.9). A format is split into simple calls here, so no target needs `printf`.
#include "lang/format.h"
#include "lower/expressions.h"

namespace quadc::lower {

Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Call& node) {
    return call(expr, node, types_.in_register(expr.type));
}

Operand ExpressionLowerer::call(const Expr& expr, const ast::Call& call, ir::Type wanted) {
    using Form = lang::LibraryFunction::Form;
    std::vector<Operand> values = arguments(expr, call.arguments);
    const SymbolId callee = tree_[call.callee].symbol;
    const lang::LibraryFunction* library = tree_[callee].library;
    if (library == nullptr) {
        const Operand result = emit_call(program_.function(callee), std::move(values), wanted);
        checks_.add(Check::Result, {Operand::integer(result.is_none() ? 0 : 1)});
        return result;
    }
    if (library->form == Form::Operation) {
        values.resize(2);
        return code_.compute({library->op, types_.in_register(library->result), values[0], values[1]});
    }
    if (library->form == Form::CallWithLine) {
        values.push_back(Operand::integer(program_.source.line_of(expr.range.begin)));
    }
    const Operand result = call_routine(library->routine, values);
    return result.is_none() ? Operand::integer(0) : result; // MiniDecaf declares `int putint(int)`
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

std::vector<Operand> ExpressionLowerer::arguments(const Expr& call, ast::ExprList list) {
    std::vector<Operand> values;
    values.reserve(tree_.expressions.length(list));
    checks_.bracket(Check::BeginOperands, call);
    for (const Expr& argument : tree_.expressions.in(list)) {
        checks_.bracket(Check::NextOperand, call);
        values.push_back(call.assigns && argument.next ? snapshot(value(argument)) : value(argument));
    }
    checks_.bracket(Check::EndOperands, call);
    code_.at(call.range.begin);
    return values;
}

/// As in C, every argument is evaluated before anything is written.
Operand ExpressionLowerer::value_of(const Expr& expr, const ast::Print& print) {
    using Kind = lang::FormatPiece::Kind;
    const std::vector<Operand> values = arguments(expr, print.arguments);
    auto next = values.begin();
    const std::string& format = tree_.strings[tree_[print.format].as<ast::String>()->text];
    for (const lang::FormatPiece& piece : lang::split_format(format, program_.dialect)) {
        switch (piece.kind) {
        case Kind::Decimal: call_routine(ir::Routine::PutInt, {*next++}); break;
        case Kind::Character: call_routine(ir::Routine::PutChar, {*next++}); break;
        case Kind::Hexadecimal: call_routine(ir::Routine::PutFloat, {*next++}); break;
        case Kind::Fixed: call_routine(ir::Routine::PutFixed, {*next++, Operand::integer(piece.precision)}); break;
        default: print_text(piece.text); break;
        }
    }
    return {};
}

void ExpressionLowerer::print_text(const std::string& text) {
    if (text.size() == 1) {
        call_routine(ir::Routine::PutChar, {Operand::integer(static_cast<unsigned char>(text[0]))});
    } else {
        call_routine(ir::Routine::PutString, {program_.string(text)});
    }
}

} // namespace quadc::lower
