// The report of `grammar scan`, for scripts. docs/grammar-lab.md lists the keys.
#include "lab/report/scan_report.h"

#include "support/json.h"

namespace quadc::lab::grammar {

std::string scan_json(const Scanner& scanner, const Scan& scan, const Source& input) {
    Json matches = Json::array();
    for (const Match& match : scan.matches) {
        Json losers = Json::array();
        for (const Rival& rival : match.rivals) {
            losers.push_back({{"rule", rival.rule->pattern()},
                              {"rule_line", rival.rule->written.line},
                              {"length", rival.length},
                              {"why", rival.length == match.length ? "later" : "shorter"}});
        }
        const std::string token = token_name(match, input.text());
        matches.push_back({{"text", match.text(input.text())},
                           {"line", input.line_of(match.range.begin)},
                           {"begin", match.range.begin},
                           {"end", match.range.end},
                           {"token", token.empty() ? Json() : Json(token)},
                           {"condition", scanner.conditions[match.condition]},
                           {"rule", match.rule->pattern()},
                           {"rule_line", match.rule->written.line},
                           {"losers", losers}});
    }
    Json rules = Json::array();
    for (const ScanRule& rule : scanner.rules) {
        if (!rule.is_default()) {
            rules.push_back({{"rule", rule.pattern()},
                             {"rule_line", rule.written.line},
                             {"expanded", expand_names(rule.written.pattern, scanner.named_patterns)},
                             {"result", outcome_text(rule.action)}});
        }
    }
    return json_text({{"matches", matches}, {"rules", rules}});
}

} // namespace quadc::lab::grammar
