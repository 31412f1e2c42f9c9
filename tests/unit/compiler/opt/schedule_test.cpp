// Holds the schedule to its ordering constraints.
#include "catch.h"
#include "opt/schedule.h"

namespace quadc::opt {
namespace {

/// The passes in the order of their places in the schedule. Checks that each stands where its kind can run.
void list_places(const Step& step, bool is_in_function, std::vector<std::string_view>& places) {
    for (const Pass& pass : all_passes()) {
        if (step.kind == Step::Kind::Pass && pass.on_function == step.on_function &&
            pass.on_program == step.on_program) {
            INFO(pass.name);
            REQUIRE(is_in_function == (pass.on_function != nullptr));
            places.push_back(pass.name);
        }
    }
    for (const Step& part : step.parts) {
        list_places(part, is_in_function || step.kind == Step::Kind::EachFunction, places);
    }
}

std::vector<std::string_view> places_in(const Step& step) {
    std::vector<std::string_view> places;
    list_places(step, false, places);
    return places;
}

bool meets(const std::vector<std::string_view>& places, const Constraint& constraint) {
    const auto first = [&](std::string_view name) { return std::ranges::find(places, name) - places.begin(); };
    const auto last = [&](std::string_view name) {
        return places.rend() - std::find(places.rbegin(), places.rend(), name) - 1;
    };
    if (last(constraint.first) < 0 || last(constraint.second) < 0) {
        return false;
    }
    switch (constraint.kind) {
    case Constraint::Precedes: return first(constraint.first) < first(constraint.second);
    case Constraint::IsFollowedBy: return last(constraint.first) < last(constraint.second);
    case Constraint::NeverFollows: return last(constraint.first) < first(constraint.second);
    }
    return false;
}

TEST_CASE("the schedule meets every ordering constraint") {
    const std::vector<std::string_view> places = places_in(schedule());
    for (const Constraint& constraint : ordering_constraints()) {
        INFO(constraint.first << " and " << constraint.second << ": " << constraint.reason);
        CHECK(meets(places, constraint));
    }
}

TEST_CASE("a schedule in the wrong order breaks a constraint") {
    const auto places = places_in(for_each_function({rotate_loops, hoist_invariants, rotate_loops}));
    CHECK(meets(places, {"rotate", Constraint::Precedes, "hoist", ""}));
    CHECK_FALSE(meets(places, {"hoist", Constraint::Precedes, "rotate", ""}));
    CHECK_FALSE(meets(places, {"rotate", Constraint::IsFollowedBy, "hoist", ""}));
    CHECK_FALSE(meets(places, {"rotate", Constraint::NeverFollows, "hoist", ""}));
    CHECK_FALSE(meets(places, {"rotate", Constraint::Precedes, "unroll", ""}));
}

TEST_CASE("every optional pass has a place in the schedule") {
    const std::vector<std::string_view> places = places_in(schedule());
    for (const Pass& pass : all_passes()) {
        INFO(pass.name);
        CHECK(pass.is_required() == (std::ranges::count(places, pass.name) == 0));
    }
}

} // namespace
} // namespace quadc::opt
