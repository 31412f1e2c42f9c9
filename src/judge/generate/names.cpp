// Draws names from lists without replacement: once for the whole file, and then afresh for each function.
#include "judge/generate/names.h"

#include "support/text.h"

#include <algorithm>
#include <map>

namespace quadc::judge::generate {
namespace {

// No word here is a keyword or a macro of C or C++, or has the form of a name that the generator makes itself.
constexpr std::string_view like_labels =
    "L0 L1 L2 L3 label0 label1 label2 label_1 label_2 end loop entry main_end main_0 main_1 func_main if_then_1 "
    "if_end_1 for_cond_1 while_1 str0 str_0 str_1 BB0 BB1 t0 t1 t2 tmp1 data text word";
constexpr std::string_view like_assembly =
    "add addi sub mul rem neg li la lw sw b j jal jr beq move nop ret call syscall ra sp fp gp zero s0 a0 v0 x1 ptr";
constexpr std::string_view like_keywords =
    "iff if_ elsewhere integer int_ Int INT return_ returned form whiles do_ breaker continued constant voided "
    "static_ chars floats structure cases main1 Main mainly printf_ getint_ getint2 _ __ _1 _x x_ e1 E2 x1F "
    "a_name_of_exactly_31_characters";

/// C's library has these, but <stdio.h> and <stdlib.h> do not, and no C compiler calls them unasked.
constexpr std::string_view harmless_library_names = "read write open close time error signal sleep link sin";

/// A program that defines one of these at file level is no longer C.
constexpr std::string_view reserved_library_names = "exit abort malloc free memset memcpy memmove puts rand abs div";

/// The library behind BUAA's LLVM IR. A program cannot call it, so it may use the names.
constexpr std::string_view hidden_library_names = "putint putch putstr";

constexpr std::string_view like_tiny_keywords =
    "iffy thenx elsewhere ends repeated untill reader writer whiles done gotos If THEN End Read HALT LD ST OUT pc mp "
    "x X aVeryLongNameThatHasExactlyFortyLettersX";

void add_words(std::vector<std::string>& pool, std::string_view list) {
    for (const std::string_view word : split(list, ' ')) {
        pool.emplace_back(word);
    }
}

class Namer {
public:
    Namer(Program& program, Random random) : program_(program), random_(random) {}

    void run() {
        percent_ = random_.one_of({0, 0, 20, 50, 90});
        fill_pool(true);
        for (Function& function : program_.functions) {
            if (function.name != "main") {
                rename(function.name, global_names_);
            }
        }
        rename_variables(nullptr, global_names_);
        for (const Function& function : program_.functions) {
            // Without nested scopes, no name may be used twice in the whole file.
            if (program_.has(Feature::Shadowing) || &function == &program_.functions.front()) {
                fill_pool(false);
            }
            std::map<std::string, std::string> names = global_names_;
            rename_variables(&function, names);
        }
    }

private:
    void fill_pool(bool is_for_globals) {
        pool_.clear();
        if (program_.is(Family::MiniC)) {
            add_words(pool_, like_tiny_keywords);
        } else {
            for (const std::string_view list : {like_labels, like_assembly, like_keywords}) {
                add_words(pool_, list);
            }
            add_library_names(is_for_globals);
        }
        for (const auto& [old_name, name] : global_names_) {
            std::erase(pool_, name);
        }
        random_.shuffle(pool_);
    }

    /// MiniDecaf's programs are linked with C's library, which reserves its names. C-- has its own `read` and `write`.
    void add_library_names(bool is_for_globals) {
        if (!program_.is(Family::Cmm) && !(is_for_globals && program_.is(Family::MiniDecaf))) {
            add_words(pool_, harmless_library_names);
        }
        if (!is_for_globals || program_.has(Feature::BeyondC) || program_.is(Family::Cmm)) {
            add_words(pool_, reserved_library_names);
            if (program_.is(Family::Buaa)) {
                add_words(pool_, hidden_library_names);
            }
        }
    }

    /// Variables that had the same name before also have the same name afterwards.
    void rename(std::string& name, std::map<std::string, std::string>& names) {
        const auto [entry, is_new] = names.emplace(name, name);
        if (is_new && !pool_.empty() && random_.chance(percent_)) {
            entry->second = std::move(pool_.back());
            pool_.pop_back();
        }
        name = entry->second;
    }

    void rename_variables(const Function* owner, std::map<std::string, std::string>& names) {
        for (Variable* variable : variables_of_[owner]) {
            rename(variable->name, names);
        }
    }

    std::map<const Function*, std::vector<Variable*>> variables_by_owner() {
        std::map<const Function*, std::vector<Variable*>> found;
        for (Variable& variable : program_.variables) {
            if (variable.whole == nullptr) {
                found[variable.owner].push_back(&variable);
            }
        }
        return found;
    }

    Program& program_;
    Random random_;
    int percent_ = 0; ///< of the names that change
    std::map<const Function*, std::vector<Variable*>> variables_of_ = variables_by_owner();
    std::vector<std::string> pool_;
    std::map<std::string, std::string> global_names_; ///< the new name for each old one
};

} // namespace

void choose_odd_names(Program& program, Random random) {
    Namer(program, random).run();
}

} // namespace quadc::judge::generate
