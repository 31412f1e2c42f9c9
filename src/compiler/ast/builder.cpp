// The builder's lists, names and diagnostics, and its limit on nesting.
#include "ast/builder.h"

#include "ast/messages.h"
#include "ast/tree.h"
#include "lang/dialect.h"
#include "support/limits.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::ast {

Builder::Builder(Tree& tree, const Source& source, const lang::Dialect& dialect, Diagnostics& diagnostics)
    : tree_(tree), source_(source), dialect_(dialect), diagnostics_(diagnostics), calls_(tree, source.text().size()) {
    tree_.types.set_names(dialect.type_names);
}

ExprList Builder::append(ExprList list, ExprId item, Site site) {
    calls_.begin(site, {{"list", list}, {"item", item}});
    return calls_.made(tree_.expressions.append(list, item));
}

StmtList Builder::append(StmtList list, StmtId item, Site site) {
    calls_.begin(site, {{"list", list}, {"item", item}});
    return calls_.made(tree_.statements.append(list, item));
}

DeclaratorList Builder::append(DeclaratorList list, DeclaratorId item, Site site) {
    calls_.begin(site, {{"list", list}, {"item", item}});
    return calls_.made(tree_.declarators.append(list, item));
}

ExprList Builder::concatenate(ExprList front, ExprList back, Site site) {
    calls_.begin(site, {{"front", front}, {"back", back}});
    return calls_.made(tree_.expressions.concatenate(front, back));
}

StmtList Builder::concatenate(StmtList front, StmtList back, Site site) {
    calls_.begin(site, {{"front", front}, {"back", back}});
    return calls_.made(tree_.statements.concatenate(front, back));
}

DeclaratorList Builder::concatenate(DeclaratorList front, DeclaratorList back, Site site) {
    calls_.begin(site, {{"front", front}, {"back", back}});
    return calls_.made(tree_.declarators.concatenate(front, back));
}

ExprList Builder::append_size(ExprList sizes, ExprId size, Site site) {
    calls_.begin(site, {{"sizes", sizes}, {"size", size}});
    const int levels_before = sizes.empty() ? 0 : tree_[sizes.last].depth;
    tree_[size].depth = checked_depth(tree_[size].range, levels_before + 1);
    return calls_.made(tree_.expressions.append(sizes, size));
}

void Builder::error(Range range, std::string_view text, Site site) {
    calls_.begin(site, {{"range", range}});
    diagnostics_.error(range, messages::from_action, printable(text));
}

void Builder::warning(Range range, std::string_view text, Site site) {
    calls_.begin(site, {{"range", range}});
    diagnostics_.warning(range, messages::from_action, printable(text));
}

std::string_view Builder::text(Range range, Site site) {
    calls_.begin(site, {{"range", range}});
    return range.begin < range.end ? source_.text(range) : "";
}

void Builder::refuse_depth(Range range) {
    diagnostics_.error({range.begin, range.begin + 1}, messages::too_deep, limits::nesting);
    throw Abandoned();
}

void Builder::finish() const {
    calls_.finish();
    if (!has_program_) {
        throw Misuse({"", 0}, "the grammar's start rule must call build.program or build.main_program");
    }
}

std::string_view Builder::lexeme(Range token, const char* argument) const {
    calls_.demand(token.begin < token.end, argument, "must be the place of a token, but it is empty");
    return source_.text(token);
}

NameId Builder::intern(Range name, const char* argument) {
    const std::string_view spelling = lexeme(name, argument);
    const auto is_blank = [](char byte) { return static_cast<unsigned char>(byte) <= ' '; };
    calls_.demand(std::ranges::none_of(spelling, is_blank), argument, "must be the place of one token, not of several");
    if (dialect_.demands(lang::Rule::IgnoreCase)) {
        return tree_.names.intern(lower_case(spelling));
    }
    return tree_.names.intern(spelling);
}

void Builder::enclose(Expr& outer, const Expr& inner, bool is_new_level) {
    outer.depth = std::max(outer.depth, checked_depth(outer.range, inner.depth + (is_new_level ? 1 : 0)));
    outer.assigns = outer.assigns || inner.assigns;
    outer.calls = outer.calls || inner.calls;
}

std::uint16_t Builder::checked_depth(Range range, int depth) {
    if (depth > limits::nesting) {
        refuse_depth(range);
    }
    return static_cast<std::uint16_t>(depth);
}

} // namespace quadc::ast
