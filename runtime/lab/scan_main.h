/* For `quadc grammar --compile`: a main function that calls a scanner until its input ends. This is C and C++.
 *
 * It is included after the scanner. QUADC_FIRST_CALL is a call of the scanner's function, with arguments that are made
 * by quadc_memory in C and by quadc_argument in C++.
 */
#undef main

#ifdef __cplusplus
#include <iostream>

/* An object is made by the first of these that its class allows. The last gives zeroed memory. */
template <int Rank>
struct QuadcRank : QuadcRank<Rank - 1> {};

template <>
struct QuadcRank<0> {};

template <typename T>
auto quadc_make(QuadcRank<3>) -> decltype(new T()) {
    return new T();
}

template <typename T>
auto quadc_make(QuadcRank<2>) -> decltype(new T(&std::cin)) {
    return new T(&std::cin);
}

template <typename T>
auto quadc_make(QuadcRank<1>) -> decltype(new T(std::cin)) {
    return new T(std::cin);
}

/* This is outside the template, so that objects of different types get different memory. */
static int quadc_zeroed_objects = 0;

template <typename T>
T* quadc_make(QuadcRank<0>) {
    return static_cast<T*>(quadc_memory(++quadc_zeroed_objects));
}

template <typename T, int Index>
T* quadc_object() {
    static T* const object = quadc_make<T>(QuadcRank<3>());
    return object;
}

/* A parameter is given as the type of a function that has it, so that its name may stay in the text. */
template <int Index, typename T>
T* quadc_argument(void (*)(T*)) {
    return quadc_object<T, Index>();
}

template <int Index, typename T>
T& quadc_argument(void (*)(T&)) {
    return *quadc_object<T, Index>();
}

template <int Index, typename T>
T& quadc_argument(void (*)(T)) {
    return *quadc_object<T, Index>();
}
#endif

int main(void) {
#ifdef QUADC_REENTRANT
    yyscan_t yyscanner;
    yylex_init(&yyscanner);
    struct yyguts_t* yyg = (struct yyguts_t*)yyscanner;
#ifdef __cplusplus
    yyextra = quadc_argument<-1>((void (*)(YY_EXTRA_TYPE))0);
#else
    enum { QUADC_POINTER_CLASS = 5 };
    if (__builtin_classify_type(yyextra) == QUADC_POINTER_CLASS) {
        *(void**)&yyextra = quadc_memory(0);
    }
#endif
#endif
    while (!quadc_has_ended) {
#ifdef __cplusplus
        try {
            QUADC_FIRST_CALL;
        } catch (...) { /* the exception is in the trace, and a parser would recover from it */
        }
#else
        QUADC_FIRST_CALL;
#endif
    }
    return 0;
}
