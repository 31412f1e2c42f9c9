// The report of `quadc regex`, for scripts. An edge's target is an index into the same list of states.
#include "lab/regex/regex_report.h"

#include "lab/regex/names.h"
#include "support/json.h"
#include "support/lists.h"

namespace quadc::lab::regex {
namespace {

template <typename Key>
Json indices_json(const std::vector<Key>& ids) {
    return transformed(ids, &Key::index);
}

Json state_json(DfaStateId state) {
    return state ? Json(state.index()) : Json();
}

/// An ε-edge has no bytes.
Json edge_json(const ByteSet& bytes, std::size_t target) {
    Json ranges = Json::array();
    for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
        if (bytes[byte] && (byte == 0 || !bytes[byte - 1])) {
            ranges.push_back({byte, byte});
        } else if (bytes[byte]) {
            ranges.back()[1] = byte;
        }
    }
    return {{"label", label_text(bytes)}, {"bytes", ranges}, {"to", target}};
}

Json nfa_json(const Automata& automata) {
    const Nfa& nfa = automata.nfa;
    Json states = Json::array();
    for (const NfaStateId state : nfa.edges.ids()) {
        const auto json_of = [](const NfaEdge& edge) { return edge_json(edge.bytes, edge.target.index()); };
        states.push_back({{"name", std::to_string(state.index())},
                          {"accepting", state == nfa.accepting()},
                          {"edges", transformed(nfa.edges[state], json_of)}});
    }
    const Json steps = transformed(nfa.fragments, [&](const Fragment& fragment) {
        return Json{{"subexpression", fragment_text(automata, fragment)},
                    {"construction", fragment.construction},
                    {"from", fragment.start.index()},
                    {"to", fragment.end.index()}};
    });
    return {{"states", states}, {"steps", steps}};
}

Json dfa_state_json(const Dfa& dfa, DfaStateId state, const std::string& name) {
    Json edges = Json::array();
    for (std::size_t symbol = 0; symbol < dfa.alphabet.size(); ++symbol) {
        if (const DfaStateId next = dfa.states[state].next[symbol]) {
            edges.push_back(edge_json(dfa.alphabet[symbol], next.index()));
        }
    }
    return {{"name", name}, {"accepting", dfa.accepts_in(state)}, {"edges", edges}};
}

Json subsets_json(const SubsetConstruction& construction) {
    const Dfa& dfa = construction.dfa;
    Json states = Json::array();
    for (const DfaStateId state : dfa.states.ids()) {
        const Subset& subset = construction.subsets[state];
        Json& entry = states.emplace_back(dfa_state_json(dfa, state, dfa_name(state)));
        entry["nfa_states"] = indices_json(subset.states);
        entry["closure_of"] = indices_json(subset.moved);
        entry["found_from"] = state_json(subset.from);
        entry["found_by"] = subset.from ? Json(label_text(dfa.alphabet[subset.symbol])) : Json();
    }
    return {{"states", states}};
}

Json minimal_json(const Automata& automata) {
    const Minimisation& minimal = automata.minimal;
    Json states = Json::array();
    for (const DfaStateId state : minimal.dfa.states.ids()) {
        Json& entry = states.emplace_back(dfa_state_json(minimal.dfa, state, minimal_name(automata, state)));
        entry["dfa_states"] = indices_json(minimal.rounds.back()[state.index()]);
    }
    const Json rounds = transformed(minimal.rounds, [](const Partition& partition) {
        return Json(transformed(partition, indices_json<DfaStateId>));
    });
    return {{"states", states}, {"rounds", rounds}};
}

Json run_json(const Run& run) {
    const Json steps = transformed(run.steps, [](const Configuration& step) {
        return Json{
            {"nfa", indices_json(step.nfa)}, {"dfa", state_json(step.dfa)}, {"minimal", state_json(step.minimal)}};
    });
    return {{"text", run.text}, {"accepted", run.is_accepted}, {"steps", steps}};
}

} // namespace

std::string regex_json(const RegexReport& report) {
    const Automata& automata = report.automata;
    Json json{{"pattern", automata.pattern},       {"alphabet", transformed(automata.subsets.dfa.alphabet, label_text)},
              {"nfa", nfa_json(automata)},         {"dfa", subsets_json(automata.subsets)},
              {"minimal", minimal_json(automata)}, {"runs", transformed(report.runs, run_json)}};
    if (const std::optional<Equivalence>& equivalence = report.equivalence) {
        json["other_pattern"] = equivalence->other_pattern;
        json["equivalent"] = !equivalence->witness;
        if (equivalence->witness) {
            json["witness"] = *equivalence->witness;
            json["matched_by"] = equivalence->is_matched_by_first ? automata.pattern : equivalence->other_pattern;
        }
    }
    return json_text(json);
}

} // namespace quadc::lab::regex
