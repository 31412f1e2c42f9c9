// For BUAA, a missing token is cut from one of the program's own lines where one suits. Every other error is a new
// line, which uses none of the program's names, so that it causes no second error.
#include "judge/generate/errors.h"

#include "judge/generate/faulty_lines.h"
#include "support/lists.h"
#include "support/text.h"

#include <algorithm>
#include <functional>

namespace quadc::judge::generate {
namespace {

bool suits(const PlantedLine& line, Features features) {
    return features.includes(line.needs) && features.excludes(line.lacks);
}

class Planter {
public:
    Planter(std::vector<Line>& lines, const Program& program, Random& random)
        : lines_(lines), program_(program), random_(random) {}

    void declare_buaa_names() {
        insert(0, "const int limit = 3; int spare, row[2];");
        const std::size_t functions = find([](const Line& line) { return line.function != nullptr; }).front();
        insert(functions, "int helper(int a, int b) { return a + b; }");
        insert(functions, "int first_of(int a[]) { return a[0]; }");
    }

    void plant(const std::string& code) {
        if (program_.is(Family::Buaa) && random_.chance(70) && damage_own_line(code)) {
            return;
        }
        const std::vector<PlantedLine> choices =
            filtered(faulty_lines(program_.edition->family), [&](const PlantedLine& faulty) {
                return faulty.code == code && suits(faulty, program_.features);
            });
        lines_[add_line(random_.one_of(choices))].error = code;
    }

    /// Returns the index of the new line.
    std::size_t add_line(const PlantedLine& added) {
        const auto admits = [&](const Line& line) {
            if (added.site == Site::BetweenFunctions) {
                return line.function != nullptr && line.depth == 0 && line.text.ends_with('{');
            }
            const bool is_too_early = program_.is(Family::Cmm) && line.starts == Kind::Declare;
            return line.function != nullptr && line.starts && !is_too_early &&
                   !(added.site == Site::OutsideLoops && line.in_loop);
        };
        const std::size_t index = random_.one_of(find(admits));
        const std::string number = std::to_string(lines_.size());
        insert(index, joined(split(added.text, '$'), number, std::identity()));
        return index;
    }

private:
    std::vector<std::size_t> find(const std::function<bool(const Line&)>& test) const {
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            if (test(lines_[index])) {
                found.push_back(index);
            }
        }
        return found;
    }

    void insert(std::size_t index, std::string text) {
        lines_.insert(lines_.begin() + static_cast<int>(index), Line{lines_[index].depth, std::move(text)});
    }

    /// The position of a token whose removal causes exactly that error, or npos if the line has none.
    static std::size_t removable_token(const Line& line, std::string_view code) {
        const std::string& text = line.text;
        const bool is_plain = line.starts == Kind::Evaluate || line.starts == Kind::Declare;
        const bool has_quotes = text.find_first_of("'\"") != std::string::npos;
        if (code == "i" && (is_plain || line.starts == Kind::Break || line.starts == Kind::Continue)) {
            return text.size() - 1;
        }
        if (code == "j" && (is_plain ? text.ends_with(");") : line.starts == Kind::If && text.ends_with(") {"))) {
            return text.rfind(')');
        }
        return code == "k" && is_plain && !has_quotes ? text.find("] = ") : std::string::npos;
    }

    bool damage_own_line(const std::string& code) {
        const std::vector<std::size_t> places =
            find([&](const Line& line) { return !line.error && removable_token(line, code) != std::string::npos; });
        if (places.empty()) {
            return false;
        }
        const std::size_t index = random_.one_of(places);
        if (lines_[index + 1].starts == Kind::Empty) { // its semicolon would stand in for the missing one
            return false;
        }
        Line& line = lines_[index];
        line.text.erase(removable_token(line, code), 1);
        line.error = code;
        return true;
    }

    std::vector<Line>& lines_;
    const Program& program_;
    Random& random_;
};

} // namespace

std::vector<std::string> error_codes(Family family, Features features) {
    std::vector<std::string> codes;
    for (const PlantedLine& line : faulty_lines(family)) {
        if (suits(line, features) && std::ranges::count(codes, line.code) == 0) {
            codes.emplace_back(line.code);
        }
    }
    return codes;
}

void plant_errors(std::vector<Line>& lines, const Program& program, std::span<const std::string> codes, int count,
                  Random& random) {
    Planter planter(lines, program, random);
    if (program.is(Family::Buaa)) {
        planter.declare_buaa_names();
    }
    for (; count > 0; --count) {
        planter.plant(random.one_of(codes));
    }
}

void add_front_end_lines(std::vector<Line>& lines, const Program& program, Random& random) {
    Planter planter(lines, program, random);
    for (const PlantedLine& line : cmm_front_end_lines()) {
        if (suits(line, program.features) && random.chance(50)) {
            planter.add_line(line);
        }
    }
}

} // namespace quadc::judge::generate
