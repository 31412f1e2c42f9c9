// The build lists the pairs of grammar/ in pairs.def, and compiles each with the two files in pair/.
#include "syntax/languages.h"

#include "ir/reader.h"
#include "support/files.h"
#include "support/text.h"
#include "syntax/handwritten/readers.h"

#include <algorithm>

#define QUADC_PAIR(name) extern "C" const quadc::syntax::Pair* quadc_pair_##name();
#include "pairs.def"
#undef QUADC_PAIR

namespace quadc::syntax {
namespace {

using lang::Dialect;

constexpr Dialect library_dialect{.name = "library",
                                  .default_target = "quads",
                                  .plain_words = "main getint getchar",
                                  .features = lang::c_features + lang::Set{lang::Feature::ConstantArguments},
                                  .library = lang::Library::Runtime,
                                  .advice = lang::Advice::LikeSysY,
                                  .grammar = "library"};

/// Lists, so that a reference to an entry stays valid when another is added.
struct LanguageTable {
    std::list<Language> languages;
    std::list<Dialect> dialects;

    LanguageTable() {
        // The library is read by the built-in hand-written parser, so that no edit to a grammar can break it.
        languages.push_front({.name = "library", .generated = quadc_handwritten_reader("sysy")});

        // NullCat does not build the shared tree. Its front end is in src/nullcat/.
        const Dialect nullcat{.name = "nullcat", .suffixes = ".sb .nullcat", .default_target = "jvm"};
        add({.name = "nullcat"}, {&nullcat, 1});
        add_code({.name = "quads", .suffixes = ".quads", .default_target = "riscv64"}, {ir::read});

#define QUADC_PAIR(name) add_built_in(#name, *quadc_pair_##name());
#include "pairs.def"
#undef QUADC_PAIR
    }

    void add_built_in(const std::string& name, const Pair& pair) {
        add({name, &pair.reader, quadc_handwritten_reader(name)}, pair.settings);
    }

    void add_code(Dialect settings, CodeReader reader) {
        languages.push_back({.name = std::string(settings.name), .code_reader = std::move(reader)});
        settings.grammar = languages.back().name;
        dialects.push_back(settings);
    }

    void add(Language language, std::span<const Dialect> settings) {
        languages.push_front(std::move(language));
        std::list<Dialect> added(settings.begin(), settings.end());
        for (Dialect& dialect : added) {
            dialect.grammar = languages.front().name;
        }
        dialects.splice(dialects.begin(), added);
    }
};

LanguageTable& language_table() {
    static LanguageTable table;
    return table;
}

} // namespace

std::filesystem::path Language::grammar_file() const {
    if (!loaded_from.empty()) {
        return loaded_from;
    }
    const std::filesystem::path usual = resource_path("grammar") / (name + ".y");
    return std::filesystem::exists(usual) ? usual : usual.parent_path() / "code" / usual.filename();
}

const std::list<Dialect>& dialects() {
    return language_table().dialects;
}

const Dialect* find_dialect(std::string_view name) {
    if (name == library_dialect.name) {
        return &library_dialect;
    }
    const auto found = std::ranges::find(dialects(), name, &Dialect::name);
    return found == dialects().end() ? nullptr : &*found;
}

const Dialect* dialect_for_suffix(std::string_view suffix) {
    for (const Dialect& dialect : dialects()) {
        if (!suffix.empty() && is_listed(dialect.suffixes, suffix)) {
            return &dialect;
        }
    }
    return nullptr;
}

const Language& language_of(const Dialect& dialect) {
    return *std::ranges::find(language_table().languages, dialect.grammar, &Language::name);
}

void add_language(Language language, std::span<const Dialect> settings) {
    language_table().add(std::move(language), settings);
}

void add_code_language(Dialect settings, CodeReader reader) {
    language_table().add_code(settings, std::move(reader));
}

void replace_handwritten(const Reader* (*find)(std::string_view name)) {
    for (Language& language : language_table().languages) {
        language.handwritten = find(language.name);
    }
}

} // namespace quadc::syntax
