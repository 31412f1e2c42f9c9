// These work on names and not on a Grammar, because the productions change at each step of a rewriting.
#include "lab/rewrite/left_corners.h"

#include <algorithm>

namespace quadc::lab::grammar {

NameSet nullable_in(const Productions& productions) {
    NameSet nullable;
    const auto is_nullable = [&](const Alternative& alternative) {
        return std::ranges::all_of(alternative.symbols, [&](const auto& name) { return nullable.contains(name); });
    };
    for (bool changed = true; changed;) {
        changed = false;
        for (const Production& production : productions) {
            changed |=
                std::ranges::any_of(production.alternatives, is_nullable) && nullable.insert(production.left).second;
        }
    }
    return nullable;
}

NameGraph left_corners_in(const Productions& productions) {
    const NameSet nullable = nullable_in(productions);
    NameGraph corners;
    for (const Production& production : productions) {
        for (const Alternative& alternative : production.alternatives) {
            for (const std::string& name : alternative.symbols) {
                corners[production.left].insert(name);
                if (!nullable.contains(name)) {
                    break;
                }
            }
        }
    }
    return corners;
}

NameSet reached_from(const NameGraph& graph, const std::string& origin) {
    NameSet reached;
    for (Names waiting{origin}; !waiting.empty();) {
        const auto edges = graph.find(waiting.back());
        waiting.pop_back();
        for (const std::string& name : edges == graph.end() ? NameSet() : edges->second) {
            if (reached.insert(name).second) {
                waiting.push_back(name);
            }
        }
    }
    return reached;
}

NameSet cycle_through(const NameGraph& graph, const std::string& origin) {
    NameSet members = reached_from(graph, origin);
    if (!members.contains(origin)) {
        return {};
    }
    std::erase_if(members, [&](const std::string& name) { return !reached_from(graph, name).contains(origin); });
    return members;
}

} // namespace quadc::lab::grammar
