// Each form of an expected list of errors is turned into a marking scheme, which marking.h describes.
#include "courses/nju/layout.h"

#include "courses/expected.h"
#include "courses/nju/marking.h"
#include "support/failure.h"
#include "support/json.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::courses::nju {
namespace {

namespace fs = std::filesystem;

fs::path beside(fs::path program, const char* suffix) {
    return program.replace_extension(suffix);
}

std::optional<std::string> text_beside(const fs::path& program, const char* suffix) {
    const std::optional<std::string> text = read_expected(beside(program, suffix));
    return text ? std::optional(without_editor_marks(*text)) : std::nullopt;
}

/// "B7" in lab 1, and "5-12" in lab 2.
Report report_in_note(std::string_view word, const fs::path& file) {
    const std::size_t dash = word.find('-');
    const std::size_t type_length = dash == std::string_view::npos ? std::min<std::size_t>(word.size(), 1) : dash;
    const std::optional<int> line =
        number_in<int>(word.substr(dash == std::string_view::npos ? type_length : dash + 1));
    if (!line) {
        throw InputError(fmt::format("{} has '{}' where an error such as B7 or 5-12 should be", file.string(),
                                     printable(word.substr(0, 40))));
    }
    return {std::string(word.substr(0, type_length)), *line};
}

/// A line of the notes lists the alternatives for one fault. "A3,B4 B5" accepts either both A3 and B4, or B5. This
/// converts the line to conjunctive normal form, which here gives the two rules "A 3 | B 5" and "B 4 | B 5".
std::string scheme_of_note(std::string_view line, const fs::path& file) {
    constexpr std::size_t most_rules = 4096;
    std::vector<std::vector<Report>> rules{{}};
    for (const std::string_view way : split(trimmed(line), ' ')) {
        std::vector<std::vector<Report>> longer;
        for (const std::string_view word : way.empty() ? std::vector<std::string_view>() : split(way, ',')) {
            for (std::vector<Report> rule : rules) {
                rule.push_back(report_in_note(word, file));
                longer.push_back(std::move(rule));
            }
            if (longer.size() > most_rules) {
                throw InputError(fmt::format("a line of {} has too many alternatives", file.string()));
            }
        }
        if (!longer.empty()) {
            rules = std::move(longer);
        }
    }
    return joined(rules, "",
                  [&](const std::vector<Report>& rule) { return marking_rule(!line.starts_with(' '), rule); });
}

/// From the output of the course's own compiler. Lab 1 compares only the lines.
std::string scheme_of_output(std::string_view output, int lab) {
    return joined(read_reports(output), "", [&](const Report& report) {
        const std::vector<Report> either{{"A", report.line}, {"B", report.line}};
        return lab == 1 ? marking_rule(true, either) + marking_rule(false, either) : marking_rule(true, {report});
    });
}

/// Calls `read` on the value of NAME.json, if there is such a file.
template <typename Read>
void read_json_beside(const fs::path& program, Read read) {
    try {
        if (const std::optional<std::string> text = text_beside(program, "json")) {
            read(Json::parse(*text));
        }
    } catch (const Json::exception& error) {
        throw InputError(fmt::format("{} is not a test of the course: {}", beside(program, "json").string(),
                                     printable(error.what())));
    }
}

std::string rule_of_json(bool is_required, const Json& errors) {
    std::vector<Report> choices;
    for (const Json& error : errors) {
        const Json& type = error.at(0);
        choices.push_back(
            {type.is_string() ? type.get<std::string>() : std::to_string(type.get<int>()), error.at(1).get<int>()});
    }
    return marking_rule(is_required, choices);
}

std::optional<std::string> scheme_of_json(const fs::path& program) {
    std::optional<std::string> scheme;
    read_json_beside(program, [&](const Json& test) {
        if (test.is_object()) { // a list holds the runs of a later lab
            scheme = rule_of_json(false, test.value("allow", Json::array()));
            for (const Json& choices : test.value("require", Json::object())) {
                *scheme += rule_of_json(true, choices);
            }
        }
    });
    return scheme;
}

/// A mistyped rule must not be ignored, because the judge would then give wrong verdicts.
void check_scheme(std::string_view scheme, const fs::path& file) {
    int number = 0;
    for (const std::string_view line : split(scheme, '\n')) {
        ++number;
        if (!trimmed(line).empty() && !trimmed(line).starts_with('#') && !is_marking_rule(line)) {
            throw InputError(fmt::format("{}:{}: expected a rule such as 'required B 7 | B 8' or 'allowed 5 12'",
                                         file.string(), number));
        }
    }
}

std::optional<std::string> stored_scheme(const fs::path& program, int lab) {
    if (std::optional<std::string> scheme = text_beside(program, "errors")) {
        check_scheme(*scheme, beside(program, "errors"));
        return scheme;
    }
    if (const std::optional<std::string> notes = text_beside(program, "txt")) {
        const fs::path file = beside(program, "txt");
        return joined(split(*notes, '\n'), "", [&](std::string_view line) { return scheme_of_note(line, file); });
    }
    if (const std::optional<std::string> output = text_beside(program, "output")) {
        return scheme_of_output(*output, lab);
    }
    if (std::optional<std::string> scheme = scheme_of_json(program)) {
        return scheme;
    }
    const std::string scheme = scheme_of_output(text_beside(program, "out").value_or(""), lab);
    return scheme.empty() ? std::nullopt : std::optional(scheme);
}

/// The words of the test's name, and those that its folder and its file of options stand for.
std::string conditions_of(const fs::path& program, int lab) {
    std::string words = program.stem().string();
    std::string previous;
    for (const fs::path& part : fs::absolute(program).lexically_normal().parent_path()) {
        const std::string folder = part.string();
        if (std::exchange(previous, folder) == "extend") {
            const bool is_negative = folder.starts_with("not");
            words +=
                fmt::format("-{}-{}.{}", is_negative ? "without" : "with", lab, folder.substr(is_negative ? 3 : 0));
        }
    }
    words += "-" + text_beside(program, "options").value_or("");
    std::ranges::replace_if(
        words, [](char byte) { return is_blank(byte) || byte == ','; }, '-');
    return words;
}

} // namespace

std::vector<fs::path> expected_files(const fs::path& program) {
    std::vector<fs::path> files;
    for (const char* suffix : {"out", "tree", "errors", "txt", "output", "json", "options"}) {
        files.push_back(beside(program, suffix));
    }
    return files;
}

std::optional<std::string> reason_to_skip(const fs::path& program, int lab, Without without) {
    const std::string conditions = conditions_of(program, lab);
    if (lab == 4 && conditions.find("-irsim-only") != std::string::npos) {
        return "it needs irsim's division";
    }
    std::string_view sense;
    for (const std::string_view word : split(conditions, '-')) {
        const std::optional<Requirement> requirement = requirement_numbered(word);
        if (!requirement) {
            sense = word == "with" || word == "without" ? word : "";
        } else if (!sense.empty() && without.contains(*requirement) != (sense == "without")) {
            return fmt::format("it is for a group {} requirement {}", sense, word);
        }
    }
    return std::nullopt;
}

std::optional<Answer> stored_tree_or_errors(const fs::path& program, int lab) {
    const std::optional<std::string> scheme = stored_scheme(program, lab);
    if (scheme && (lab == 2 || !trimmed(*scheme).empty())) {
        return Answer{Answer::Kind::Errors, *scheme};
    }
    // A tree in NAME.output has the form of an earlier year, so quadc's own is used.
    for (const char* suffix : {"tree", "out"}) {
        const std::optional<std::string> tree = text_beside(program, suffix);
        if (lab == 1 && tree && tree->starts_with("Program")) {
            return Answer{Answer::Kind::Text, *tree};
        }
    }
    return std::nullopt;
}

std::vector<Run> runs_in_json(const fs::path& program) {
    const auto lines_of = [](const Json& numbers) {
        return joined(numbers.get<std::vector<std::int64_t>>(), "",
                      [](std::int64_t number) { return fmt::format("{}\n", number); });
    };
    std::vector<Run> runs;
    read_json_beside(program, [&](const Json& test) {
        for (const Json& run : test.is_array() ? test : Json::array()) {
            runs.push_back({lines_of(run.at(0)), lines_of(run.at(1))});
        }
    });
    return runs;
}

} // namespace quadc::courses::nju
