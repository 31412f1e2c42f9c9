// Each kind of job is a command that a user could type.
#include "lab/workbench/job_commands.h"

#include "lab/workbench/projects.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

#include <map>
#include <utility>
#include <vector>

namespace quadc::lab::workbench {
namespace {

constexpr std::string_view step_limit = "--max-steps=10000000";
constexpr double seconds_to_build = 120;
constexpr const char* input_copy = ".input";

CommandLine operator+(CommandLine words, const CommandLine& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

class JobReader {
public:
    JobReader(const Json& job, std::filesystem::path folder)
        : job_(job), folder_(std::move(folder)), language_(job.value("language", "")), program_(write_copy("program")),
          grammar_(write_copy("grammar")), scanner_(write_copy("scanner")) {
        write_file(folder_ / input_copy, text_of("input"));
    }

    JobCommand check() const { return {{"grammar", "check", grammar_, "--format=json"}}; }

    JobCommand table() const {
        const std::string method = job_.value("method", "");
        const CommandLine states = method == "ll1" || method == "operator" ? CommandLine() : CommandLine{"--states"};
        return {check().words + option("table", "method") + states};
    }

    JobCommand automaton() const {
        return {CommandLine{"grammar", "check", grammar_, "--format=svg"} + option("table", "method")};
    }

    JobCommand parse() const { return {parse_as("--format=json")}; }
    JobCommand tree_drawing() const { return {parse_as("--format=svg")}; }

    JobCommand steps() const { return {parse().words + CommandLine{"--trace=parse"}}; }

    JobCommand scan() const {
        const CommandLine compile = runs_scanner() ? CommandLine{"--compile"} : CommandLine();
        return {CommandLine{"grammar", "scan", scanner_, program_, "--format=json"} + compile};
    }

    JobCommand pattern() const {
        const std::string text = job_.value("text", "");
        const CommandLine run = text.empty() ? CommandLine{"--text", ""} : CommandLine{"--text=" + text};
        return {CommandLine{"regex", "--format=json"} + run + pattern_words()};
    }

    JobCommand pattern_drawing() const {
        return {CommandLine{"regex", "--format=svg"} + option("only", "automaton") + pattern_words()};
    }

    /// Fills the cache of compiled grammars, so that the jobs which follow find the language there.
    JobCommand build() const {
        return {is_built_in() ? CommandLine() : CommandLine{"-", "--emit=tokens"} + language(), "", seconds_to_build};
    }

    JobCommand explain() const {
        CommandLine words = page().words + CommandLine{"--format=json", "--only=tokens"};
        for (const std::string& section : job_.value("sections", std::vector<std::string>())) {
            words.push_back("--only=" + section);
        }
        return {words};
    }

    JobCommand page() const { return {CommandLine{"explain", program_, "--output=-"} + how_to_run()}; }

    JobCommand debug() const {
        return {CommandLine{"debug", program_, "--format=json"} + how_to_run(), job_.value("commands", "")};
    }

    /// The actions of a grammar that is an ordinary C program. It may have a yylex of its own, and then the empty
    /// scanner must not be compiled with it.
    JobCommand actions() const {
        const CommandLine scanner = has_scanner() ? CommandLine{"--scanner=" + scanner_} : CommandLine();
        return {CommandLine{"grammar", "parse", grammar_, program_, "--compile", "--output=/dev/null"} + scanner, "",
                2 * JobCommand().processor_seconds, has_scanner() ? "" : scanner_};
    }

private:
    std::string text_of(const std::string& role) const {
        return job_.value(Json::json_pointer("/files/" + role + "/text"), "");
    }

    /// Gives the copy's name, which messages show. It is the file's own unless that could be taken for an option.
    std::string write_copy(const std::string& role) const {
        const std::string given = job_.value(Json::json_pointer("/files/" + role + "/name"), "");
        std::string name = std::filesystem::path(given).filename();
        if (name.starts_with('.') || name.find('\0') != std::string::npos) {
            throw UsageError(fmt::format("{} is not the name of a file to edit", printable(given)));
        }
        if (!name.empty()) {
            write_file(folder_ / name, text_of(role));
        }
        return name.starts_with('-') ? "./" + name : name;
    }

    CommandLine option(std::string_view name, const std::string& key) const {
        const std::string value = job_.value(key, "");
        return value.empty() ? CommandLine() : CommandLine{fmt::format("--{}={}", name, value)};
    }

    CommandLine parse_as(const std::string& format) const {
        return CommandLine{"grammar", "parse", grammar_, program_, format} + option("method", "method") +
               token_source();
    }

    CommandLine pattern_words() const { return {"--", job_.value("pattern", "")}; }
    bool has_scanner() const { return !trimmed(text_of("scanner")).empty(); }
    bool runs_scanner() const { return has_scanner() && job_.value("runs_scanner", false); }
    bool has_built_in_scanner() const { return built_in_file(scanner_) == text_of("scanner"); }

    /// Whether the language is one of quadc's own, with its grammar and scanner as they were.
    bool is_built_in() const {
        return !language_.empty() &&
               (grammar_.empty() || (built_in_file(grammar_) == text_of("grammar") && has_built_in_scanner()));
    }

    CommandLine language() const {
        if (is_built_in()) {
            return option("lang", "language");
        }
        const bool has_edition = text_of("grammar").find(c_quoted(language_)) != std::string::npos;
        return CommandLine{"--grammar=" + grammar_, "--allow-conflicts"} +
               (has_edition ? option("lang", "language") : CommandLine());
    }

    CommandLine how_to_run() const {
        return language() + option("target", "target") + option("optimise", "level") +
               CommandLine{fmt::format("--input={}", input_copy), std::string(step_limit), "--warn=all"};
    }

    /// NullCat changes its tokens after scanning, and only --lang by itself does the same.
    CommandLine token_source() const {
        if (runs_scanner()) {
            return {"--scanner=" + scanner_, "--compile", "--no-actions"};
        }
        const bool names_scanner = has_scanner() && !(language_ == "nullcat" && has_built_in_scanner());
        return option("lang", "language") + (names_scanner ? CommandLine{"--scanner=" + scanner_} : CommandLine());
    }

    const Json& job_;
    std::filesystem::path folder_;
    std::string language_;
    std::string program_;
    std::string grammar_;
    std::string scanner_;
};

} // namespace

JobCommand prepare_job(const Json& job, const std::filesystem::path& folder) {
    static const std::map<std::string, JobCommand (JobReader::*)() const> kinds{
        {"check", &JobReader::check},
        {"table", &JobReader::table},
        {"automaton", &JobReader::automaton},
        {"parse", &JobReader::parse},
        {"tree_drawing", &JobReader::tree_drawing},
        {"steps", &JobReader::steps},
        {"scan", &JobReader::scan},
        {"pattern", &JobReader::pattern},
        {"pattern_drawing", &JobReader::pattern_drawing},
        {"build", &JobReader::build},
        {"explain", &JobReader::explain},
        {"page", &JobReader::page},
        {"debug", &JobReader::debug},
        {"actions", &JobReader::actions},
    };
    const auto kind = kinds.find(job.value("kind", ""));
    if (kind == kinds.end()) {
        throw UsageError("there is no such kind of job");
    }
    return (JobReader(job, folder).*kind->second)();
}

} // namespace quadc::lab::workbench
