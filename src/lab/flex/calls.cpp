// A function that is in none of these lists counts as the user's own. So a name that is missing here makes an action
// uncertain, and never makes a result wrong.
#include "lab/flex/calls.h"

#include "support/text.h"

namespace quadc::lab::grammar {
namespace {

constexpr std::string_view c_keywords =
    "if else while for do switch case return sizeof catch throw new delete decltype typeof noexcept static_assert "
    "static_cast const_cast reinterpret_cast dynamic_cast void bool char short int long signed unsigned float double "
    "size_t __attribute__";

constexpr std::string_view library_functions =
    "printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf puts fputs putc fputc putchar fwrite fflush "
    "perror strerror sscanf fopen fclose malloc calloc realloc free memcpy memmove memset memcmp memchr strlen strcpy "
    "strncpy strcat strncat strdup _strdup strndup strcmp strncmp strcasecmp strncasecmp strchr strrchr strstr strspn "
    "strcspn atoi atol atoll atof strtol strtoll strtoul strtoull strtof strtod strtold isalpha isalnum isdigit "
    "isxdigit isspace isupper islower isprint tolower toupper abs pow assert va_start va_arg va_end "
    "string string_view stoi stol stoll stoul stoull stof stod to_string move min max make_pair setw "
    "yy_top_state yyget_text yyget_leng yyget_lineno yyget_extra yyget_lval yyget_lloc YY_AT_BOL YYText YYLeng lineno "
    "YYLOCATION_PRINT YY_LOCATION_PRINT";

/// Those of the standard strings and containers, and of Bison's locations and values.
constexpr std::string_view library_members =
    "append assign at back begin c_str clear count data emplace emplace_back empty end erase find front insert length "
    "pop pop_back push push_back size str substr top step columns lines as build";

/// The place after a name and its template arguments, as in `make<Node*>`.
std::size_t end_of_name(const Words& words, std::size_t at) {
    std::size_t end = at + 1;
    if (word_at(words, end) != "<") {
        return end;
    }
    for (int depth = 0; end < words.size(); ++end) {
        depth += words[end] == "<" ? 1 : words[end] == ">" ? -1 : 0;
        if (depth == 0) {
            return end + 1;
        }
        if (!is_word_character(words[end].front()) && !is_listed("< > :: * ,", words[end])) {
            break;
        }
    }
    return at + 1;
}

/// True for `(*name)(...)` and `name[i](...)`.
bool is_called_pointer(const Words& words, std::size_t at) {
    const bool is_wrapped = at > 1 && words[at - 2] == "(" && words[at - 1] == "*";
    const std::string_view next = word_at(words, at + 1);
    const std::size_t last = next == "[" ? closing_bracket(words, at + 1) : at + 1;
    return (next == "[" || (is_wrapped && next == ")")) && word_at(words, last + 1) == "(";
}

} // namespace

bool is_c_keyword(std::string_view word) {
    return is_listed(c_keywords, word);
}

std::string_view callee_at(const Words& words, std::size_t at) {
    const std::string_view name = words[at];
    const bool is_call =
        is_letter(name.front()) && (word_at(words, end_of_name(words, at)) == "(" || is_called_pointer(words, at));
    if (!is_call || is_c_keyword(name)) {
        return "";
    }
    const std::string_view before = at > 0 ? words[at - 1] : ";";
    if (before == "." || before == "->") {
        return is_listed(library_members, name) ? "" : name;
    }
    if (before == "::" && name.starts_with("make_") && at > 1 && words[at - 2] != "std") {
        return ""; // one of Bison's token constructors
    }
    if (before == "string") {
        return ""; // a declaration, as in `string name(yytext);`
    }
    return is_listed(library_functions, name) ? "" : name;
}

} // namespace quadc::lab::grammar
