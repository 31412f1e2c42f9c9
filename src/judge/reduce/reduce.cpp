// Tries each kind of edit in turn, large ones first, until a whole round changes nothing. An edit is accepted only if
// it lowers the program's weight (see `weight_of`), so the search ends.
#include "judge/reduce/reduce.h"

#include "judge/reduce/edits.h"
#include "support/failure.h"
#include "syntax/languages.h"

#include <bit>
#include <cctype>
#include <chrono>
#include <unordered_set>

namespace quadc::judge::reduce {
namespace {

using Clock = std::chrono::steady_clock;

/// The size that the reducer minimises. A letter counts more than a digit and a sign, so `-1` is simpler than a name.
std::size_t weight_of(std::string_view text) {
    std::size_t weight = 0;
    for (const unsigned char byte : text) {
        weight += std::isspace(byte) != 0 ? 0 : std::isalpha(byte) != 0 ? 3 : 1;
    }
    return weight;
}

class Reducer {
public:
    Reducer(Parsed original, const Guard& guard, const Interesting& is_interesting, double seconds,
            const std::function<void(const Reduction&)>& on_progress)
        : best_(std::move(original)), guard_(guard), is_interesting_(is_interesting), on_progress_(on_progress),
          seconds_(seconds), result_{std::string(best_.source.text())} {}

    Reduction run() {
        attempt(applied(result_.text, tidy_layout(best_)));
        for (std::size_t before = SIZE_MAX; weight_of(result_.text) < before && has_time();) {
            before = weight_of(result_.text);
            remove_large_parts();
            for (const auto propose : {remove_comments, remove_variables, simplify_formats, remove_parameters,
                                       simplify_expressions, remove_dimensions}) {
                sweep(propose);
            }
            if (weight_of(result_.text) == before) {
                sweep(remove_tokens);
            }
        }
        result_.is_finished = has_time();
        attempt(applied(result_.text, tidy_layout(best_)));
        return result_;
    }

private:
    bool has_time() const {
        return seconds_ == 0 || std::chrono::duration<double>(Clock::now() - start_).count() < seconds_;
    }

    /// These are cheap, and each that succeeds saves many finer ones, so they are repeated while they gain much.
    void remove_large_parts() {
        for (std::size_t before = SIZE_MAX; weight_of(result_.text) < before / 4 * 3;) {
            before = weight_of(result_.text);
            sweep(remove_functions);
            for (std::size_t run = std::bit_ceil(best_.statements.size()); run > 0; run /= 2) {
                sweep([&](const Parsed& program) { return remove_statements(program, run); });
            }
            sweep(unwrap_statements);
        }
    }

    /// After a success the list of edits is made again. The first untried edit then has about the same index.
    void sweep(const std::function<Edits(const Parsed&)>& propose) {
        Edits edits = propose(best_);
        for (std::size_t next = 0; next < edits.size() && has_time();) {
            std::string candidate = applied(result_.text, edits[next]);
            if (weight_of(candidate) < weight_of(result_.text) && attempt(std::move(candidate))) {
                edits = propose(best_);
            } else {
                ++next;
            }
        }
    }

    bool attempt(std::string candidate) {
        if (candidate == result_.text || !tried_.insert(std::hash<std::string>()(candidate)).second) {
            return false;
        }
        Source source(best_.source.name(), candidate);
        std::optional<Parsed> parsed =
            guard_.admits(source) ? Parsed::of(std::move(source), guard_.dialect()) : std::nullopt;
        if (!parsed) {
            return false;
        }
        ++result_.tests;
        if (!is_interesting_(candidate)) {
            return false;
        }
        best_ = std::move(*parsed);
        result_.text = std::move(candidate);
        if (on_progress_) {
            on_progress_(result_);
        }
        return true;
    }

    Parsed best_;
    const Guard& guard_;
    const Interesting& is_interesting_;
    const std::function<void(const Reduction&)>& on_progress_;
    double seconds_;
    Clock::time_point start_ = Clock::now();
    Reduction result_;
    std::unordered_set<std::size_t> tried_;
};

} // namespace

Reduction reduce(const Source& original, const Guard& guard, const Interesting& is_interesting, double seconds,
                 const std::function<void(const Reduction&)>& on_progress) {
    const lang::Dialect& dialect = guard.dialect();
    std::optional<Parsed> parsed =
        syntax::language_of(dialect).is_code() ? std::nullopt : Parsed::of(original, dialect);
    if (!parsed) {
        throw InputError("only a source program that has a syntax tree can be reduced");
    }
    return Reducer(std::move(*parsed), guard, is_interesting, seconds, on_progress).run();
}

} // namespace quadc::judge::reduce
