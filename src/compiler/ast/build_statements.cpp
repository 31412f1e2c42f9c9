// The builder's statements.
#include "ast/builder_nodes.h"

namespace quadc::ast {

StmtId Builder::with(Range range, Temporary temporary, StmtId body, Site site) {
    calls_.begin(site, {{"range", range}, {"temporary", temporary.declarator}, {"body", body}});
    demand_temporary(temporary);
    const DeclaratorList one = tree_.declarators.append({}, temporary.declarator);
    const StmtList items = tree_.statements.append({}, statement(range, Declaration{Storage::Plain, one}));
    return calls_.made(block_of(range, tree_.statements.append(items, body), true));
}

StmtId Builder::empty(Range range, Site site) {
    calls_.begin(site, {{"range", range}});
    return calls_.made(statement(range, Empty{}));
}

StmtId Builder::evaluate(Range range, ExprId value, Site site) {
    calls_.begin(site, {{"range", range}, {"value", value}});
    return calls_.made(statement(range, Evaluate{value}));
}

StmtId Builder::block(Range range, StmtList items, Site site) {
    calls_.begin(site, {{"range", range}, {"items", items}});
    return calls_.made(block_of(range, items, true));
}

StmtId Builder::sequence(Range range, StmtList items, Site site) {
    calls_.begin(site, {{"range", range}, {"items", items}});
    return calls_.made(block_of(range, items, false));
}

StmtId Builder::if_else(Range range, ExprId test, StmtId then, StmtId otherwise, Site site) {
    calls_.begin(site, {{"range", range}, {"test", test}, {"then", then}, {"otherwise", otherwise, may_be_absent}});
    if (!otherwise || tree_[otherwise].as<If>() == nullptr) {
        return calls_.made(statement(range, If{test, then, otherwise}, {then, otherwise}));
    }
    const StmtId chain = statement(range, If{test, then, otherwise}, {then});
    tree_[chain].depth = std::max(tree_[chain].depth, tree_[otherwise].depth);
    return calls_.made(chain);
}

StmtId Builder::while_loop(Range range, ExprId test, StmtId body, Site site) {
    calls_.begin(site, {{"range", range}, {"test", test}, {"body", body}});
    return calls_.made(statement(range, Loop{Loop::Kind::While, test, body}, {body}));
}

StmtId Builder::for_loop(Range range, StmtId start, ExprId test, StmtId step, StmtId body, Site site) {
    calls_.begin(site, {{"range", range},
                        {"start", start, may_be_absent},
                        {"test", test, may_be_absent},
                        {"step", step, may_be_absent},
                        {"body", body}});
    calls_.demand(!step || !tree_.declares(step), "step", "cannot be a declaration, since the body runs before it");
    return calls_.made(statement(range, Loop{Loop::Kind::For, test, body, start, step}, {start, step, body}));
}

StmtId Builder::do_while(Range range, StmtId body, ExprId test, Site site) {
    calls_.begin(site, {{"range", range}, {"body", body}, {"test", test}});
    return calls_.made(statement(range, Loop{Loop::Kind::DoWhile, test, body}, {body}));
}

StmtId Builder::repeat_until(Range range, StmtId body, ExprId test, Site site) {
    calls_.begin(site, {{"range", range}, {"body", body}, {"test", test}});
    return calls_.made(statement(range, Loop{Loop::Kind::RepeatUntil, test, body}, {body}));
}

StmtId Builder::counted_loop(Range range, ExprId variable, ExprId first, lang::Binary direction, ExprId last,
                             StmtId body, Site site) {
    calls_.begin(site, {{"range", range},
                        {"variable", variable},
                        {"first", first},
                        {"direction", direction},
                        {"last", last},
                        {"body", body}});
    const bool counts_down = direction == lang::Binary::Subtract;
    calls_.demand(counts_down || direction == lang::Binary::Add, "direction",
                  "must be Binary::Add or Binary::Subtract");
    return calls_.made(statement(range, CountedLoop{variable, first, last, body, counts_down}, {body}));
}

StmtId Builder::switch_statement(Range range, ExprId value, StmtList arms, Site site) {
    calls_.begin(site, {{"range", range}, {"value", value}, {"arms", arms}});
    return calls_.made(selection(range, value, arms, true));
}

StmtId Builder::case_statement(Range range, ExprId value, StmtList arms, Site site) {
    calls_.begin(site, {{"range", range}, {"value", value}, {"arms", arms}});
    return calls_.made(selection(range, value, arms, false));
}

StmtId Builder::arm(Range range, ExprList labels, StmtId body, Site site) {
    calls_.begin(site, {{"range", range}, {"labels", labels, not_empty}, {"body", body}});
    return calls_.made(statement(range, Arm{labels, body}, {body}));
}

StmtId Builder::default_arm(Range range, StmtId body, Site site) {
    calls_.begin(site, {{"range", range}, {"body", body}});
    return calls_.made(statement(range, Arm{{}, body}, {body}));
}

StmtId Builder::break_loop(Range keyword, Site site) {
    calls_.begin(site, {{"keyword", keyword}});
    return calls_.made(statement(keyword, Break{}));
}

StmtId Builder::continue_loop(Range keyword, Site site) {
    calls_.begin(site, {{"keyword", keyword}});
    return calls_.made(statement(keyword, Continue{}));
}

StmtId Builder::return_value(Range range, ExprId value, Site site) {
    calls_.begin(site, {{"range", range}, {"value", value, may_be_absent}});
    return calls_.made(statement(range, Return{value}));
}

StmtId Builder::labelled(Range range, Range label, StmtId body, Site site) {
    calls_.begin(site, {{"range", range}, {"label", label}, {"body", body}});
    return calls_.made(statement(range, Labelled{intern(label, "label"), body}, {body}));
}

StmtId Builder::go_to(Range label, Site site) {
    calls_.begin(site, {{"label", label}});
    return calls_.made(statement(label, Goto{intern(label, "label")}));
}

StmtId Builder::print(Range range, Range format, ExprList arguments, Site site) {
    calls_.begin(site, {{"range", range}, {"format", format}, {"arguments", arguments}});
    const ExprId call = expression(range, Print{string_literal(format, "format"), arguments}, {}, arguments);
    return calls_.made(statement(range, Evaluate{call}));
}

StmtId Builder::read(Range range, ExprId target, Site site) {
    calls_.begin(site, {{"range", range}, {"target", target}});
    return calls_.made(statement(range, Read{target}));
}

StmtId Builder::write(Range range, ExprId value, Site site) {
    calls_.begin(site, {{"range", range}, {"value", value}});
    return calls_.made(statement(range, Write{value}));
}

StmtId Builder::input(Range range, ExprList targets, Site site) {
    calls_.begin(site, {{"range", range}, {"targets", targets}});
    return calls_.made(statement(range, Input{targets}));
}

StmtId Builder::output(Range range, ExprList values, Site site) {
    calls_.begin(site, {{"range", range}, {"values", values}});
    return calls_.made(statement(range, Output{values, false}));
}

StmtId Builder::output_line(Range range, ExprList values, Site site) {
    calls_.begin(site, {{"range", range}, {"values", values}});
    return calls_.made(statement(range, Output{values, true}));
}

/// Every statement that becomes a part of another comes through here, except the arms of a selection.
int Builder::depth_of_part(StmtId part) const {
    calls_.demand(tree_[part].as<Arm>() == nullptr, "body or items",
                  "holds an arm, which only build.switch_statement and build.case_statement can take");
    return tree_[part].depth;
}

StmtId Builder::block_of(Range range, StmtList items, bool is_scope) {
    int deepest = 0;
    for (StmtId item = items.first; item; item = tree_[item].next) {
        deepest = std::max(deepest, depth_of_part(item));
    }
    const StmtId id = statement(range, Block{items, is_scope});
    tree_[id].depth = checked_depth(range, deepest + 1);
    return id;
}

StmtId Builder::selection(Range range, ExprId value, StmtList arms, bool falls_through) {
    int deepest = 0;
    for (const Stmt& item : tree_.statements.in(arms)) {
        calls_.demand(item.as<Arm>() != nullptr || item.as<Empty>() != nullptr, "arms",
                      "must hold only what build.arm, build.default_arm and build.empty make");
        deepest = std::max<int>(deepest, item.depth);
    }
    const StmtId id = statement(range, Switch{value, arms, falls_through});
    tree_[id].depth = checked_depth(range, deepest + 1);
    return id;
}

} // namespace quadc::ast
