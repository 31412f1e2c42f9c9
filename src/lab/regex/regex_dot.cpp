// Draws the automata of `quadc regex` in Graphviz's language.
#include "lab/regex/regex_report.h"

#include "lab/regex/names.h"
#include "support/format.h"

#include <fmt/format.h>

#include <functional>
#include <map>

namespace quadc::lab::regex {
namespace {

/// One automaton of the drawing. Its nodes are called by its name and a number.
class Cluster {
public:
    Cluster(std::string_view name, std::string_view title)
        : name_(name), text_(fmt::format("  subgraph cluster_{0} {{\n    label=\"{1}\";\n"
                                         "    {0}_start [shape=plain, label=start];\n    {0}_start -> {0}0;\n",
                                         name, title)) {}

    void add_state(std::size_t state, const std::string& label, bool is_accepting) {
        text_ += fmt::format("    {}{} [label={}{}];\n", name_, state, dot_quoted(label),
                             is_accepting ? ", shape=doublecircle" : "");
    }

    void add_edge(std::size_t from, std::size_t to, const ByteSet& bytes) {
        text_ += fmt::format("    {0}{1} -> {0}{2} [label={3}];\n", name_, from, to, dot_quoted(label_text(bytes)));
    }

    std::string text() const { return text_ + "  }\n"; }

private:
    std::string_view name_;
    std::string text_;
};

std::string nfa_drawing(const Nfa& nfa) {
    Cluster cluster("nfa", "NFA");
    for (const NfaStateId state : nfa.edges.ids()) {
        cluster.add_state(state.index(), std::to_string(state.index()), state == nfa.accepting());
        for (const NfaEdge& edge : nfa.edges[state]) {
            cluster.add_edge(state.index(), edge.target.index(), edge.bytes);
        }
    }
    return cluster.text();
}

std::string dfa_drawing(Cluster cluster, const Dfa& dfa, const NameOf& name_of) {
    for (const DfaStateId state : dfa.states.ids()) {
        cluster.add_state(state.index(), name_of(state), dfa.accepts_in(state));
        std::map<DfaStateId, ByteSet> edges;
        for (std::size_t symbol = 0; symbol < dfa.alphabet.size(); ++symbol) {
            edges[dfa.states[state].next[symbol]] |= dfa.alphabet[symbol];
        }
        edges.erase(DfaStateId());
        for (const auto& [target, bytes] : edges) {
            cluster.add_edge(state.index(), target.index(), bytes);
        }
    }
    return cluster.text();
}

} // namespace

std::string regex_dot(const RegexReport& report) {
    const Automata& automata = report.automata;
    std::string out = "digraph automata {\n  rankdir=LR;\n  fontname=monospace;\n"
                      "  node [shape=circle, fontname=monospace];\n  edge [fontname=monospace];\n";
    // Graphviz stacks clusters from the bottom up.
    if (report.shows("minimal")) {
        out += dfa_drawing({"minimal", "minimal DFA"}, automata.minimal.dfa,
                           std::bind_front(minimal_name, std::cref(automata)));
    }
    out += report.shows("dfa") ? dfa_drawing({"dfa", "DFA"}, automata.subsets.dfa, dfa_name) : "";
    out += report.shows("nfa") ? nfa_drawing(automata.nfa) : "";
    return out + "}\n";
}

} // namespace quadc::lab::regex
