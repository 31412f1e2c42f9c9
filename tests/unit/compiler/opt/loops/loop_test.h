// The program around a loop body, for the tests of loop passes.
#pragma once

#include "compiler/opt/pass_test.h"

namespace quadc::opt::testing {

/// Reads `n` and `m`, runs the body for `i` from 0 while `i relation n`, and prints `s` and `a[1]`. The loop is
/// rotated.
inline std::string counting_loop(const std::string& body, const std::string& relation = "<") {
    const std::string test = "(j" + relation + ", i, n, Body) (j, _, _, Done)\n";
    return main_function("Start: (call, $getint, [], n) (call, $getint, [], m) (=, 0, _, s) (=, 0, _, i)" + test +
                             "Body: " + body + " (+, i, 1, i)" + test +
                             "Done: (=[], @a, 1, last) (call, $putint, [last], _) (call, $putint, [s], _)\n"
                             "(ret, 0, _, _)",
                         "global i32 @a[64] = [3, 1, 4, 1, 5, 9, 2, 6]\nglobal i32 @b[64] = [2, 7, 1, 8]\n"
                         "extern void $_sysy_starttime(i32)\n");
}

/// Runs a pass on `counting_loop`, for short and long counts.
inline Optimised run_on_loop(const std::string& pass, const std::string& body, const ir::Costs& costs = {}) {
    return run_passes("simplify," + pass, counting_loop(body), {"0 1", "1 1", "7 3", "20 1", "20 5"}, costs);
}

inline const std::string timer_call = "(call, $_sysy_starttime, [1], _)";

} // namespace quadc::opt::testing
