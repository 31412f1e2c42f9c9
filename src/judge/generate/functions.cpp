// A function calls only those before it, and itself with a smaller first argument, so every call returns.
#include "judge/generate/functions.h"

#include "judge/generate/declarations.h"
#include "judge/generate/literals.h"
#include "judge/generate/shapes.h"
#include "judge/generate/structs.h"

#include <algorithm>

namespace quadc::judge::generate {
namespace {

class ProgramWriter {
public:
    ProgramWriter(Program& program, Random& random)
        : program_(program), random_(random), context_{program, random}, out_(context_) {}

    void write(int size) {
        if (!program_.has(Feature::Variables)) {
            write_one_return();
            return;
        }
        if (program_.has(Feature::Structs)) {
            define_structs(context_);
        }
        if (program_.has(Feature::Globals)) {
            declare_variables(2 + std::min(size / 30, 20), Storage::Global);
        }
        if (!program_.has(Feature::Output) && program_.features.includes({Feature::Globals, Feature::Functions})) {
            write_observer();
        }
        while (program_.has(Feature::Functions) && out_.statements_written() < size * 3 / 5) {
            write_function();
        }
        write_main(std::max(size - out_.statements_written(), size / 4));
    }

private:
    /// For a course's first steps, in which `main` only returns a number or an expression.
    void write_one_return() {
        Function& main = begin_function("main", Type::Int, Access::Private);
        main.body = out_.block([&] {
            out_.add({Kind::Return, program_.has(Feature::Arithmetic) ? out_.expressions.integer(5, Access::Private)
                                                                      : signed_number()});
        });
    }

    /// No operator stands twice in a row, since that would need parentheses. None can overflow.
    Expression* signed_number() {
        Expression* value = integer_literal(context_, any_number(random_) & INT32_MAX);
        for (int count = program_.has(Feature::Unary) ? random_.between(1, 5) : 0; count > 0; --count) {
            const Operator op = random_.one_of({Operator::Negate, Operator::Complement, Operator::Not});
            if (op != value->op) {
                value->value = std::min(value->value, INT32_MAX - 8.0);
                value = program_.make(op, {value});
            }
        }
        return value;
    }

    void declare_variables(int count, Storage storage) {
        for (int index = 0; index < count; ++index) {
            declare_scalar(out_, storage);
            if (context_.tries(Feature::Arrays, 50)) {
                const Type type = context_.any_type();
                const bool is_const = context_.tries(Feature::Const, 20);
                declare_array(out_, storage, any_extents(context_), type, is_const);
            }
        }
    }

    Function& begin_function(std::string name, Type result, Access access) {
        context_.function = &program_.functions.emplace_back(Function{std::move(name), result, access});
        return *context_.function;
    }

    Variable* add_parameter(Variable parameter) {
        if (parameter.name.empty()) {
            parameter.name = context_.fresh_name('p');
        }
        Variable* added = context_.new_variable(std::move(parameter));
        context_.function->parameters.push_back(added);
        context_.visible.push_back(added);
        return added;
    }

    /// Each value that would have been printed is folded into a checksum, for `main` to return.
    void declare_checksum(Storage storage) {
        out_.checksum = program_.place(
            out_.declare({.name = "checksum", .storage = storage, .initialiser = Initialiser{program_.number(1)}}));
        context_.visible.pop_back();
    }

    void write_observer() {
        declare_checksum(Storage::Global);
        out_.observer = &begin_function("observe", Type::Int, Access::Effects);
        out_.observer->body = out_.block([&] {
            out_.add_to_checksum(program_.place(add_parameter({.name = "value"})));
            out_.add({Kind::Return, program_.number(0)});
        });
    }

    void add_scalar_parameter() {
        Variable parameter{.name = "", .type = context_.any_type()};
        if (context_.tries(Feature::Shadowing, 8)) {
            if (Variable* hidden =
                    context_.pick([](const Variable& other) { return other.storage == Storage::Global; })) {
                parameter.name = hidden->name;
                std::erase(context_.visible, hidden);
            }
        }
        add_parameter(std::move(parameter));
    }

    /// One array parameter or two alike, modelled on a global so that the global can be passed for both.
    void add_array_parameters() {
        const Variable* model =
            context_.pick([](const Variable& other) { return !other.is_scalar() && !other.is_const; });
        const Variable own_model{.name = "", .extents = {program_.has(Feature::Arrays) ? 4 : 1}};
        if (model == nullptr && (program_.has(Feature::Pointers) || program_.has(Feature::Arrays))) {
            model = &own_model;
        }
        if (model == nullptr || !program_.has(Feature::ArrayParameters)) {
            return;
        }
        std::vector<int> extents = model->extents;
        if (!program_.has(Feature::Lists) || random_.chance(40)) { // MiniDecaf 2020 and C-- can pass only a row
            extents = {random_.between((extents.back() + 1) / 2, extents.back())};
        }
        const Variable parameter{.name = "", .type = model->type, .extents = extents, .indirection = 1};
        Variable* first = add_parameter(parameter);
        if (random_.chance(50)) {
            return;
        }
        Variable* second = add_parameter(parameter);
        if (out_.can_print() && extents.size() == 1 && model->type == Type::Int && random_.chance(60)) {
            store_between_loads(first, second);
        }
    }

    /// The second load gives another value than the first, if the caller passes one array for both parameters.
    void store_between_loads(Variable* loaded, Variable* stored) {
        Expression* index = program_.number(random_.between(0, loaded->extents[0] - 1));
        Expression* element = program_.place(loaded, {index});
        Expression* before = program_.place(out_.local(element));
        out_.assign(program_.place(stored, {index}), program_.make(Operator::Subtract, before, 1));
        out_.print({element});
    }

    void add_struct_parameter() {
        const Record& record = program_.records[random_.below(program_.records.size())];
        for (Variable* member : struct_parameter(context_, record)) {
            context_.function->parameters.push_back(member);
            context_.visible.push_back(member);
        }
    }

    void add_parameters(const Function& function) {
        const int scalars = random_.chance(25) ? random_.between(5, random_.chance(40) ? 24 : 11)
                                               : random_.one_of({0, 1, 2, 2, 3, 3, 4});
        const int array_position =
            function.access != Access::Private && random_.chance(60) ? random_.between(0, scalars) : -1;
        for (int position = 0; position <= scalars; ++position) {
            if (position == array_position) {
                add_array_parameters();
            }
            if (position < scalars) {
                add_scalar_parameter();
            }
        }
        if (function.access != Access::Private && function.deepest == 0 && context_.tries(Feature::Structs, 50)) {
            add_struct_parameter();
        }
    }

    void write_function() {
        const bool can_show_effects = program_.has(Feature::Output) || out_.observer != nullptr;
        const Access access =
            std::min({random_.one_of({Access::Private, Access::Reads, Access::Effects, Access::Effects}),
                      can_show_effects ? Access::Effects : Access::Reads});
        const Type result =
            access == Access::Effects && context_.tries(Feature::Void, 30) ? Type::Void : context_.any_type();
        Function& function = begin_function(context_.fresh_name('f'), result, access);
        function.has_prototype = program_.is(Family::MiniDecaf) && context_.tries(Feature::Prototypes, 30);
        function.body = out_.block([&] {
            if (context_.tries(Feature::Recursion, 25)) {
                write_recursion(function);
                return;
            }
            add_parameters(function);
            out_.statements(random_.chance(30) ? random_.between(0, 2) : random_.between(4, 16));
            write_return(function);
        });
        context_.callable.push_back(&function);
    }

    /// Mixes most of the function's own ints into what it returns or prints, so that little of it is dead.
    void write_return(const Function& function) {
        Expression* summary = out_.expressions.integer(1, out_.reading());
        for (Variable* variable : std::vector(context_.visible)) {
            const bool may_mix = variable->type != Type::Float || function.result != Type::Char;
            if (variable->storage != Storage::Global && may_mix && random_.chance(75)) {
                const Operator op = random_.one_of({Operator::Add, Operator::Subtract});
                summary = program_.make(op, {summary, out_.expressions.element(variable, out_.reading())});
            }
        }
        if (function.result == Type::Void) {
            out_.print({summary});
        } else {
            out_.add({Kind::Return, summary});
        }
    }

    Expression* call_self(Function& function, int decrease) {
        std::vector<Expression*> arguments;
        for (Variable* parameter : function.parameters) {
            const bool is_last = parameter == function.parameters.back();
            Variable* neighbour = function.parameters[is_last ? arguments.size() / 2 : arguments.size() + 1];
            if (arguments.empty()) {
                arguments.push_back(program_.make(Operator::Subtract, program_.place(parameter), decrease));
            } else if (neighbour->type == parameter->type && neighbour->extents == parameter->extents &&
                       random_.chance(50)) {
                arguments.push_back(program_.place(neighbour)); // a tail call must then move its arguments in parallel
            } else if (parameter->is_scalar() && random_.chance(60)) {
                arguments.push_back(out_.expressions.value(parameter->type, 1, Access::Private));
            } else {
                arguments.push_back(program_.place(parameter));
            }
        }
        return program_.call(&function, arguments);
    }

    /// A tail call, a call with work left after it, or two calls as in Fibonacci's function.
    void write_recursion(Function& function) {
        const bool branches = function.access != Access::Effects && random_.chance(40);
        function.deepest = branches ? random_.between(3, 7) : random_.between(2, 9);
        Variable* remaining = add_parameter({.name = context_.fresh_name('n'), .is_pinned = true});
        if (!branches || random_.chance(50)) {
            add_parameters(function);
        }
        const bool is_void = function.result == Type::Void;
        // Each call has an array of its own, which the base case may or may not need.
        Variable* own =
            context_.tries(Feature::Arrays, 35) ? declare_array(out_, Storage::Local, {4}, Type::Int) : nullptr;
        out_.branch(program_.make(Operator::LessOrEqual, program_.place(remaining), 0), [&] {
            out_.add({Kind::Return, is_void ? nullptr : out_.expressions.value(function.result, 1, out_.access())});
        });
        context_.repeats = branches ? 50 : function.deepest;
        out_.statements(random_.between(0, 3));
        if (own != nullptr) {
            out_.use(program_.place(own, {program_.make(Operator::Remainder, program_.place(remaining), 4)}));
        }
        Expression* call = call_self(function, 1);
        if (is_void) {
            out_.evaluate(call);
            out_.statements(random_.between(0, 2));
        } else if (branches) {
            out_.add({Kind::Return, program_.make(Operator::Add, {call, call_self(function, 2)})});
        } else if (random_.chance(50)) {
            out_.add({Kind::Return, call});
        } else {
            const Operator op = random_.one_of({Operator::Add, Operator::Subtract, Operator::Multiply});
            out_.add({Kind::Return, program_.make(op, {out_.expressions.integer(1, Access::Private), call})});
        }
        context_.repeats = 1;
    }

    void call_and_show(Function* callee) {
        if (Expression* call = out_.expressions.call(callee, 1, Access::Effects)) {
            callee->result == Type::Void ? out_.evaluate(call) : out_.print({call});
        }
    }

    void write_main(int size) {
        Function& main = begin_function("main", Type::Int, Access::Effects);
        main.body = out_.block([&] {
            declare_locals_of_main();
            read_some_inputs();
            const int share = size / static_cast<int>(context_.callable.size() + 1);
            for (Function* callee : context_.callable) {
                out_.statements(random_.between(0, share));
                for (int calls = random_.one_of({0, 1, 1, 1, 1, 1, 2, 2}); calls > 0; --calls) {
                    call_and_show(callee);
                }
            }
            out_.statements(share);
            for (Variable* variable : std::vector(context_.visible)) {
                const bool is_large = variable->elements() > 100;
                if (!variable->is_const && !is_large && (variable->storage == Storage::Global || random_.chance(40))) {
                    out_.show(variable);
                }
            }
            out_.add({Kind::Return, exit_status()});
        });
    }

    /// They take the place of the globals in a language that has none.
    void declare_locals_of_main() {
        if (!program_.has(Feature::Output) && out_.checksum == nullptr) {
            declare_checksum(Storage::Local);
        }
        if (program_.has(Feature::Globals)) {
            return;
        }
        declare_variables(3, Storage::Local);
        if (program_.has(Feature::Arrays)) {
            declare_array(out_, Storage::Local, {8}, Type::Int);
        }
        for (const Record& record : program_.records) {
            declare_struct(out_, record);
        }
    }

    /// Gives some globals values that no optimiser can know.
    void read_some_inputs() {
        for (int count = 0; count < 4 && context_.tries(Feature::Input, 85); ++count) {
            if (Variable* target = out_.writable(Type::Int)) {
                out_.assign(target, program_.call(ir::Routine::GetInt));
            }
        }
    }

    Expression* exit_status() {
        if (!program_.edition->records_status()) {
            return program_.number(0);
        }
        return out_.checksum != nullptr ? program_.make(Operator::Remainder, out_.checksum, 251)
                                        : out_.expressions.integer(1, Access::Reads);
    }

    Program& program_;
    Random& random_;
    Context context_;
    Composer out_;
};

} // namespace

void write_program(Program& program, Random& random, int size) {
    ProgramWriter(program, random).write(size);
}

} // namespace quadc::judge::generate
