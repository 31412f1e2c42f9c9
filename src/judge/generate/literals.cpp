// Literals in each spelling that a language has.
#include "judge/generate/literals.h"

#include <fmt/format.h>

namespace quadc::judge::generate {
namespace {

struct SpelledNumber {
    std::string_view text;
    double value;
};

/// Each of these rounds to the same float directly as it does by way of a double.
constexpr std::array<SpelledNumber, 16> float_literals{{{"0.0", 0},
                                                        {"1.", 1},
                                                        {".5", .5},
                                                        {"2.0", 2},
                                                        {"0.1", 0.1F},
                                                        {"0.3", 0.3F},
                                                        {"03.14", 3.14F},
                                                        {"1e3", 1e3},
                                                        {"1e-6", 1e-6F},
                                                        {".33E+5", .33E+5F},
                                                        {"2.718281828", 2.718281828F},
                                                        {"123.456", 123.456F},
                                                        {"16777216.0", 16777216},
                                                        {"0x1.921fb6p+1", 0x1.921fb6p+1},
                                                        {"0x.AP-3", 0x.AP-3},
                                                        {"0X10p0", 16}}};

constexpr std::array<SpelledNumber, 10> escape_literals{{{R"('\a')", 7},
                                                         {R"('\b')", 8},
                                                         {R"('\t')", 9},
                                                         {R"('\n')", 10},
                                                         {R"('\v')", 11},
                                                         {R"('\f')", 12},
                                                         {R"('\"')", 34},
                                                         {R"('\'')", 39},
                                                         {R"('\\')", 92},
                                                         {R"('\0')", 0}}};

/// BUAA's edition of 2026 has other escapes, and `'"'` needs none.
constexpr std::array<SpelledNumber, 7> escape_literals_of_2026{{{R"('\n')", 10},
                                                                {R"('\t')", 9},
                                                                {R"('\r')", 13},
                                                                {R"('\0')", 0},
                                                                {R"('\\')", 92},
                                                                {R"('\'')", 39},
                                                                {R"('"')", 34}}};

Expression* spelled_literal(Context& context, Type type, SpelledNumber number) {
    return context.program.add({.type = type, .value = number.value, .text = std::string(number.text)});
}

Expression* character_literal(Context& context) {
    const int code = context.random.between(' ', '~');
    if (code == '"' || code == '\'' || code == '\\' || context.random.chance(15)) {
        const bool is_2026 = context.program.has(Feature::StrictTypes);
        return spelled_literal(context, Type::Char,
                               is_2026 ? context.random.one_of(escape_literals_of_2026)
                                       : context.random.one_of(escape_literals));
    }
    return plain_character(context, static_cast<char>(code));
}

} // namespace

Expression* plain_character(Context& context, char character) {
    return spelled_literal(context, Type::Char, {fmt::format("'{}'", character), static_cast<double>(character)});
}

Expression* integer_literal(Context& context, int value) {
    Expression* literal = context.program.number(value);
    if (literal->op == Operator::Literal && context.tries(Feature::OtherRadixes, 15)) {
        const std::string_view form = context.random.one_of({"0{:o}", "0x{:x}", "0X{:X}"});
        literal->text = fmt::format(fmt::runtime(form), value);
    }
    return literal;
}

int any_number(Random& random) {
    const int kind = random.between(1, 100);
    if (kind <= 45) {
        return random.between(-3, 12);
    }
    if (kind <= 80) {
        return random.between(-300, 1000);
    }
    if (kind <= 96) {
        const int power = 1 << random.one_of({7, 8, 11, 12, 15, 16, 20, 24, 30});
        const int near_power = power + random.between(-1, 1);
        return random.chance(35) ? -near_power : near_power;
    }
    return random.one_of({INT32_MAX, INT32_MIN, INT32_MAX - 1, -INT32_MAX, 0x7FFFF800, 0x12345678, 1'000'000'007});
}

int any_factor(Random& random) {
    int factor = random.between(1, 17);
    if (random.chance(30)) {
        factor = 1 << random.between(1, random.chance(85) ? 6 : 30);
    } else if (random.chance(30)) {
        factor = any_number(random);
    }
    if (factor > 0 && random.chance(15)) {
        return -factor;
    }
    return factor == 0 ? 7 : factor;
}

Expression* any_literal(Context& context, Type type) {
    if (type == Type::Char) {
        return character_literal(context);
    }
    if (type == Type::Int) {
        return integer_literal(context, any_number(context.random));
    }
    Expression* literal = spelled_literal(context, type, context.random.one_of(float_literals));
    return context.random.chance(25) ? context.program.make(Operator::Negate, {literal}) : literal;
}

Expression* constant_expression(Context& context, Type type, Storage storage) {
    Program& program = context.program;
    Random& random = context.random;
    if (program.is(Family::MiniDecaf)) {
        return program.number(any_number(random) & INT32_MAX); // not even a minus sign is allowed
    }
    if (type != Type::Int || !program.has(Feature::Const) || random.chance(70)) {
        return any_literal(context, type);
    }
    Variable* constant = context.pick([](const Variable& variable) {
        return variable.is_const && variable.is_scalar() && variable.type != Type::Float;
    });
    const bool may_name = constant != nullptr && (storage == Storage::Local || program.has(Feature::BeyondC));
    Expression* dividend = may_name ? program.place(constant) : any_literal(context, type);
    const Operator division = random.one_of({Operator::Divide, Operator::Remainder});
    Expression* smaller = program.make(division, dividend, random.between(2, 9));
    const Operator sum = random.one_of({Operator::Add, Operator::Subtract});
    Expression* product =
        program.make(Operator::Multiply, {program.number(random.between(1, 9)), program.number(random.between(-9, 9))});
    return program.make(sum, {smaller, product});
}

std::string any_words(Random& random) {
    return random.one_of({"ok", "value = ", "(x, y): ", "step ", "// text", "/* text */", "a+b; ", "[0] ", "{!} "});
}

} // namespace quadc::judge::generate
