// A missing token is cut from one of the program's own lines where one suits. Every other error is a new line, which
// uses only the few names that the planter declares, so that it causes no second error.
#include "judge/generate/errors.h"
#include "support/lists.h"

#include <functional>

namespace quadc::judge::generate {
namespace {

/// A line that holds exactly one error. It is a statement, unless it begins with a function's type and name.
struct FaultyLine {
    char code;
    std::string_view text;
    Features needs{};
};

constexpr std::array faulty_lines{
    FaultyLine{'a', "if (spare & limit) spare = 1;", {Feature::LoneOperatorError}},
    FaultyLine{'a', "if (spare < 2 | spare > 5) spare = 1;", {Feature::LoneOperatorError}},
    FaultyLine{'a', R"(printf("#1\n");)", {Feature::FormatError}},
    FaultyLine{'a', R"(printf("%d & more\n", spare);)", {Feature::FormatError}},
    FaultyLine{'b', "{ int twice, twice; }"},
    FaultyLine{'b', "{ const int twice = 1; int twice[2]; }", {Feature::Arrays}},
    FaultyLine{'b', "void faulty(int twice, int twice) { }"},
    FaultyLine{'b', "void faulty(int twice) { int twice; }"},
    FaultyLine{'b', "void helper() { }"},
    FaultyLine{'c', "spare = unknown + 1;"},
    FaultyLine{'c', "unknown = spare;"},
    FaultyLine{'c', "unknown(spare);"},
    FaultyLine{'c', "{ { int inner = 1; } spare = inner; }"},
    FaultyLine{'d', "spare = helper(1);"},
    FaultyLine{'d', "helper(1, spare, limit);"},
    FaultyLine{'d', "helper();"},
    FaultyLine{'e', "helper(row, 1);"},
    FaultyLine{'e', "spare = first_of(spare);"},
    FaultyLine{'e', "first_of(row[0]);"},
    FaultyLine{'e', "{ char letters[2]; first_of(letters); }", {Feature::Char}},
    FaultyLine{'e', "{ int table[2][2]; first_of(table); }", {Feature::Matrices}},
    FaultyLine{'f', "void faulty() { return 0; }"},
    FaultyLine{'f', "void faulty(int n) { if (n) { return n + 1; } }"},
    FaultyLine{'g', "int faulty() { }"},
    FaultyLine{'g', "int faulty(int n) { if (n) return 1; else return 2; }"},
    FaultyLine{'h', "limit = 2;"},
    FaultyLine{'h', "limit = getint();"},
    FaultyLine{'h', "for (limit = 0; spare < 0; ) { }"},
    FaultyLine{'h', "{ const int fixed[2] = {1, 2}; fixed[0] = 3; }", {Feature::Arrays}},
    FaultyLine{'i', "{ spare = 1 }"},
    FaultyLine{'j', "spare = helper(1, 2;"},
    FaultyLine{'j', "void faulty(int n { }"},
    FaultyLine{'k', "spare = row[0;"},
    FaultyLine{'k', "void faulty(int list[) { }"},
    FaultyLine{'l', R"(printf("%d %d\n", spare);)"},
    FaultyLine{'l', R"(printf("none\n", spare);)"},
    FaultyLine{'l', R"(printf("%c\n");)", {Feature::Char}},
    FaultyLine{'m', "break;"},
    FaultyLine{'m', "if (spare) continue;"},
};

struct PlantedLine {
    Line line;
    char code = 0;
};

class Planter {
public:
    Planter(const std::vector<Line>& lines, const Program& program, Random& random)
        : program_(program), random_(random) {
        for (const Line& line : lines) {
            lines_.push_back({line});
        }
        insert(0, "const int limit = 3; int spare, row[2];");
        const std::size_t functions = find([](const Line& line) { return line.function != nullptr; }).front();
        insert(functions, "int helper(int a, int b) { return a + b; }");
        insert(functions, "int first_of(int a[]) { return a[0]; }");
    }

    void plant(char code) {
        if (!random_.chance(70) || !damage_own_line(code)) {
            add_faulty_line(code);
        }
    }

    const std::vector<PlantedLine>& lines() const { return lines_; }

private:
    /// The lines without an error that pass a test.
    std::vector<std::size_t> find(const std::function<bool(const Line&)>& test) const {
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            if (lines_[index].code == 0 && test(lines_[index].line)) {
                found.push_back(index);
            }
        }
        return found;
    }

    void insert(std::size_t index, std::string text, char code = 0) {
        const Line line{lines_[index].line.depth, std::move(text)};
        lines_.insert(lines_.begin() + static_cast<int>(index), {line, code});
    }

    /// Where a line has the token whose loss is that error, if the parser could not take the loss for another.
    static std::size_t removable_token(const Line& line, char code) {
        const std::string& text = line.text;
        const bool is_plain = line.starts == Kind::Evaluate || line.starts == Kind::Declare;
        const bool has_quotes = text.find_first_of("'\"") != std::string::npos;
        if (code == 'i' && (is_plain || line.starts == Kind::Break || line.starts == Kind::Continue)) {
            return text.size() - 1;
        }
        if (code == 'j' && (is_plain ? text.ends_with(");") : line.starts == Kind::If && text.ends_with(") {"))) {
            return text.rfind(')');
        }
        return code == 'k' && is_plain && !has_quotes ? text.find("] = ") : std::string::npos;
    }

    bool damage_own_line(char code) {
        const std::vector<std::size_t> places =
            find([&](const Line& line) { return removable_token(line, code) != std::string::npos; });
        if (places.empty()) {
            return false;
        }
        const std::size_t index = random_.one_of(places);
        if (lines_[index + 1].line.starts == Kind::Empty) { // its semicolon would stand in for the missing one
            return false;
        }
        Line& line = lines_[index].line;
        line.text.erase(removable_token(line, code), 1);
        lines_[index].code = code;
        return true;
    }

    void add_faulty_line(char code) {
        const std::vector<FaultyLine> choices = filtered(faulty_lines, [&](const FaultyLine& faulty) {
            return faulty.code == code && program_.features.includes(faulty.needs);
        });
        std::string text(random_.one_of(choices).text);
        if (text.starts_with("void ") || text.starts_with("int ")) {
            if (const std::size_t name = text.find("faulty"); name != std::string::npos) {
                text.insert(name + std::string_view("faulty").size(), std::to_string(lines_.size()));
            }
            const auto is_heading = [](const Line& line) {
                return line.function && line.depth == 0 && line.text.ends_with('{');
            };
            insert(random_.one_of(find(is_heading)), text, code);
            return;
        }
        const auto admits = [&](const Line& line) {
            return line.function && line.starts && !(code == 'm' && line.in_loop);
        };
        insert(random_.one_of(find(admits)), text, code);
    }

    const Program& program_;
    Random& random_;
    std::vector<PlantedLine> lines_;
};

} // namespace

std::map<std::size_t, char> plant_errors(std::vector<Line>& lines, const Program& program, std::string_view codes,
                                         Random& random) {
    Planter planter(lines, program, random);
    for (int count = random.between(1, 8); count > 0; --count) {
        planter.plant(random.one_of(codes));
    }
    std::map<std::size_t, char> errors;
    lines.clear();
    for (const PlantedLine& planted : planter.lines()) {
        if (planted.code != 0) {
            errors[lines.size()] = planted.code;
        }
        lines.push_back(planted.line);
    }
    return errors;
}

} // namespace quadc::judge::generate
