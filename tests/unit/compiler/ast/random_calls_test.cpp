// Calls the builder at random, as a grammar full of mistakes would. Every sequence of calls must end in a Misuse, in an
// error message, or in quadruples that the verifier accepts.
#include "ast/builder.h"
#include "ast/print.h"
#include "syntax/languages.h"
#include "trees.h"

#include <random>

namespace quadc::ast {
namespace {

/// The source is "a b c f t 1 2.5 'x'". The program declares the first five, and then has random statements.
class RandomGrammar {
public:
    RandomGrammar(Builder& builder, unsigned seed) : build(builder), random_(seed) {}

    void program() {
        const StmtList fields = list(declare(a, lang::int_type), declare(b, array()), declare(c, lang::char_type));
        const StmtId record = build.type_definition(t, t, build.record_type(t, fields));
        const StmtList globals =
            list(record, declare(a, lang::int_type), declare(b, array()), declare(c, build.named_type(t)));
        const StmtId nested = function(statement(2));
        build.main_program(a, globals, build.sequence(a, list(nested, statement(2))));
    }

    bool has_corrupted = false;

private:
    static constexpr Range a{0, 1}, b{2, 3}, c{4, 5}, f{6, 7}, t{8, 9}, one{10, 11}, fraction{12, 15}, letter{16, 19};

    unsigned below(unsigned limit) { return random_() % limit; }
    Range name() { return std::array{a, a, b, c}[below(4)]; }

    /// Sometimes gives what a wrong action would: nothing, an earlier value of any kind, or a number that is no id.
    template <typename Key>
    Key passed_on(Key id) {
        seen_.push_back(id.index());
        if (below(150) != 0) {
            return id;
        }
        const Key wrong = std::array{Key(), Key(seen_[below(seen_.size())]), Key(random_())}[below(3)];
        has_corrupted = has_corrupted || wrong != id;
        return wrong;
    }

    template <typename First, typename... Rest>
    List<First> list(First first, Rest... rest) {
        List<First> items = build.append({}, first);
        ((items = build.append(items, rest)), ...);
        return items;
    }

    TypeId array() { return build.array_type(b, build.integer(one), build.constant(one, 12), lang::int_type); }

    TypeId type() {
        switch (below(6)) {
        case 0: return array();
        case 1: return build.named_type(t);
        case 2: return std::array{lang::void_type, lang::bool_type, lang::char_type, lang::float_type}[below(4)];
        default: return lang::int_type;
        }
    }

    StmtId declare(Range token, TypeId its_type, ExprId value = {}, Storage storage = Storage::Plain) {
        return build.declaration(token, storage, its_type, list(build.declarator(token, {}, value)));
    }

    StmtId function(StmtId body) {
        const DeclaratorList names = list(build.declarator(name(), {}, {}));
        return build.function(
            f, type(), f, below(2) == 0 ? build.parameters(names, type()) : build.reference_parameters(names, type()),
            body);
    }

    ExprId expression(int depth) { return passed_on(new_expression(depth - 1)); }
    StmtId statement(int depth) { return passed_on(new_statement(depth - 1)); }

    ExprId new_expression(int depth) {
        const auto op = static_cast<lang::Binary>(below(lang::binary_table.size()));
        switch (depth < 0 ? below(3) : below(16)) {
        case 0: return build.integer(one);
        case 1:
        case 2: return build.variable(name());
        case 3: return below(2) == 0 ? build.real(fraction) : build.string(letter);
        case 4: return build.index(a, build.variable(b), expression(depth));
        case 5: return build.field(a, below(2) == 0 ? build.variable(c) : expression(depth), name());
        case 6: return build.call(f, f, list(expression(depth)));
        case 7: return build.binary(expression(depth), op, a, expression(depth));
        case 8: return build.assign(a, expression(depth), expression(depth));
        case 9: return build.conditional(a, expression(depth), expression(depth), expression(depth));
        case 10: return build.cast(a, type(), expression(depth));
        case 11: return build.unary(a, static_cast<lang::Unary>(below(6)), expression(depth));
        case 12: return build.braces(a, list(expression(depth)));
        case 13: {
            const Temporary value = build.temporary(expression(depth));
            return build.with(a, value, build.use(a, value));
        }
        default: return build.variable(a);
        }
    }

    StmtId new_statement(int depth) {
        switch (depth < 0 ? below(4) : below(11)) {
        case 0: return build.evaluate(a, expression(2));
        case 1: return build.output(a, list(expression(1)));
        case 2:
            return declare(name(), type(), below(2) == 0 ? expression(1) : ExprId(), static_cast<Storage>(below(4)));
        case 3: return below(4) == 0 ? build.break_loop(a) : build.empty(a);
        case 4: return build.return_value(a, expression(1));
        case 5: return build.block(a, list(statement(depth), statement(depth)));
        case 6: return build.if_else(a, expression(1), statement(depth), statement(depth));
        case 7:
            return build.switch_statement(a, expression(1), list(build.arm(a, list(expression(0)), statement(depth))));
        case 8:
            return build.counted_loop(a, expression(0), build.integer(one), lang::Binary::Add, build.integer(one),
                                      statement(depth));
        case 9: return function(statement(depth));
        default:
            return build.inferred_declaration(a, Storage::Plain, list(build.declarator(name(), {}, expression(2))));
        }
    }

    Builder& build; // NOLINT(readability-identifier-naming): as in a grammar
    std::mt19937 random_;
    std::vector<std::uint32_t> seen_;
};

TEST_CASE("random calls of the builder never crash, and every wrong value is found") {
    int misuses = 0;
    int compiled = 0;
    for (unsigned seed = 0; seed < 3000; ++seed) {
        CAPTURE(seed);
        testing::TestProgram program{Source("test", "a b c f t 1 2.5 'x'"), *syntax::find_dialect("sysy")};
        if (seed % 2 == 0) {
            using enum lang::Feature;
            program.dialect.features = program.dialect.features + lang::Set{ArrayValues, ResultByName, BareCalls};
        }
        Builder build(program.tree, program.source, program.dialect, program.diagnostics);
        RandomGrammar grammar(build, seed);
        try {
            grammar.program();
            build.finish();
        } catch (const Misuse&) {
            REQUIRE(grammar.has_corrupted);
            ++misuses;
            continue;
        }
        REQUIRE_FALSE(grammar.has_corrupted);
        sema::analyse(program.tree, program.dialect, program.diagnostics);
        REQUIRE(outline_of(program.tree).root);
        if (!program.diagnostics.has_errors()) {
            ++compiled;
            program.lowered({.is_checked = true});
            ir::Module module = program.lowered();
            opt::optimise(module, {.level = seed % 8 < 2 ? 2 : 0, .verify = true});
        }
    }
    CHECK(misuses > 50);
    CHECK(compiled > 50);
}

} // namespace
} // namespace quadc::ast
