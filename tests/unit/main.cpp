// Runs the unit tests on the same deep stack as quadc.
#define CATCH_CONFIG_RUNNER
#include "catch.h"

#include "support/interrupt.h"

int main(int argc, char** argv) {
    return quadc::run_interruptibly([&] { return Catch::Session().run(argc, argv); });
}
