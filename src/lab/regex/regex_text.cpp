// The three constructions step by step, the runs and the comparison, as text for a reader.
#include "lab/regex/regex_report.h"

#include "lab/common/columns.h"
#include "lab/regex/names.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace quadc::lab::regex {
namespace {

using grammar::in_columns;
using grammar::TextTable;

std::string states_text(const NfaStates& states) {
    return "{" + joined(states, ",", [](NfaStateId state) { return std::to_string(state.index()); }) + "}";
}

std::string nfa_text(const Automata& automata) {
    const Nfa& nfa = automata.nfa;
    TextTable fragments{{"subexpression", "construction", "from", "to"}};
    for (const Fragment& fragment : nfa.fragments) {
        fragments.push_back({fragment_text(automata, fragment), std::string(fragment.construction),
                             std::to_string(fragment.start.index()), std::to_string(fragment.end.index())});
    }
    TextTable rows{{"state", "edges"}};
    for (const NfaStateId state : nfa.edges.ids()) {
        const std::string edges = joined(nfa.edges[state], ", ", [](const NfaEdge& edge) {
            return fmt::format("{} to {}", label_text(edge.bytes), edge.target.index());
        });
        rows.push_back({std::to_string(state.index()), state == nfa.accepting() ? "(accepting)" : edges});
    }
    return fmt::format("NFA, by Thompson's construction: {}\n{}\n{}", counted(nfa.edges.size(), "state"),
                       in_columns(fragments, "  "), in_columns(rows, "  "));
}

std::string transition_table(const Dfa& dfa, const NameOf& name_of) {
    TextTable rows{{"state"}};
    for (const ByteSet& symbol : dfa.alphabet) {
        rows.back().push_back(label_text(symbol));
    }
    for (const DfaStateId state : dfa.states.ids()) {
        rows.push_back({name_of(state)});
        for (const DfaStateId next : dfa.states[state].next) {
            rows.back().push_back(name_of(next));
        }
        rows.back().emplace_back(dfa.accepts_in(state) ? "(accepting)" : "");
    }
    return in_columns(rows, "  ");
}

std::string subsets_text(const SubsetConstruction& construction) {
    const Dfa& dfa = construction.dfa;
    std::string steps;
    for (const DfaStateId state : dfa.states.ids()) {
        const Subset& subset = construction.subsets[state];
        steps += "  " + dfa_name(state) + " = ";
        if (subset.from) {
            steps += fmt::format("ε-closure(move({}, {})) = ", dfa_name(subset.from),
                                 label_text(dfa.alphabet[subset.symbol]));
        }
        steps += fmt::format("ε-closure({}) = {}\n", states_text(subset.moved), states_text(subset.states));
    }
    return fmt::format("DFA, by the subset construction: {}\n{}\n{}", counted(dfa.states.size(), "state"), steps,
                       transition_table(dfa, dfa_name));
}

std::string minimal_text(const Automata& automata) {
    const Minimisation& minimal = automata.minimal;
    std::string rounds;
    for (std::size_t round = 0; round < minimal.rounds.size(); ++round) {
        const auto group_text = [](const auto& group) { return "{" + joined(group, ",", dfa_name) + "}"; };
        rounds += fmt::format("  round {}: {}\n", round, joined(minimal.rounds[round], " ", group_text));
    }
    return fmt::format("Minimal DFA, by partitions: {}\n{}  round {}: no group splits\n\n{}",
                       counted(minimal.dfa.states.size(), "state"), rounds, minimal.rounds.size(),
                       transition_table(minimal.dfa, std::bind_front(minimal_name, std::cref(automata))));
}

std::string run_text(const Automata& automata, const Run& run) {
    TextTable rows{{"after", "NFA", "DFA", "minimal"}};
    for (std::size_t index = 0; index < run.steps.size(); ++index) {
        const Configuration& step = run.steps[index];
        const std::string read =
            index == 0 ? "(start)" : label_text(ByteSet().set(static_cast<unsigned char>(run.text[index - 1])));
        rows.push_back({read, states_text(step.nfa), dfa_name(step.dfa), minimal_name(automata, step.minimal)});
    }
    return fmt::format("{} is {}.\n{}", grammar::excerpt(run.text), run.is_accepted ? "accepted" : "not accepted",
                       in_columns(rows, "  "));
}

std::string equivalence_text(const Automata& automata, const Equivalence& equivalence) {
    if (!equivalence.witness) {
        return "The two patterns are equivalent.\n";
    }
    return fmt::format(
        "The two patterns differ. A shortest string that tells them apart is {}, which only {} matches.\n",
        c_quoted(*equivalence.witness),
        printable(equivalence.is_matched_by_first ? automata.pattern : equivalence.other_pattern));
}

} // namespace

bool RegexReport::shows(std::string_view name) const {
    return std::ranges::count(shown, name) > 0;
}

std::string regex_text(const RegexReport& report) {
    const Automata& automata = report.automata;
    std::vector<std::string> sections;
    sections.push_back(report.shows("nfa") ? nfa_text(automata) : "");
    sections.push_back(report.shows("dfa") ? subsets_text(automata.subsets) : "");
    sections.push_back(report.shows("minimal") ? minimal_text(automata) : "");
    for (const Run& run : report.runs) {
        sections.push_back(run_text(automata, run));
    }
    sections.push_back(report.equivalence ? equivalence_text(automata, *report.equivalence) : "");
    std::erase(sections, "");
    return fmt::format("{}", fmt::join(sections, "\n"));
}

} // namespace quadc::lab::regex
