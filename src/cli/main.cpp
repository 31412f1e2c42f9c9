// Runs the command on a deep stack, and turns each kind of failure into its exit status.
#include "cli/dispatch.h"
#include "courses/intermediate.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/interrupt.h"

#include <fmt/format.h>
#include <mimalloc.h>

#include <cstdio>
#include <vector>

namespace quadc::cli {
namespace {

int report_failure(int status, std::string_view kind, std::string_view text) {
    std::fflush(stdout);
    write_error(fmt::format("quadc: {}: {}\n", kind, text));
    return status;
}

int with_failures_reported(const std::function<int()>& work) {
    try {
        return work();
    } catch (const InputError& error) {
        return report_failure(exit_status::bad_input, "error", error.what());
    } catch (const UsageError& error) {
        return report_failure(exit_status::bad_call, "error", error.what());
    } catch (const std::filesystem::filesystem_error& error) {
        return report_failure(exit_status::bad_call, "error", error.path1().string() + ": " + error.code().message());
    } catch (const std::bad_alloc&) {
        return report_failure(exit_status::bad_call, "error", "out of memory");
    } catch (const std::exception& error) {
        return report_failure(exit_status::internal_fault, "internal error", error.what());
    }
}

/// With small pages, or with pages that go back to the system between stages, a third of a compilation is page faults.
void configure_heap() {
    mi_option_enable(mi_option_large_os_pages);
#if MI_MALLOC_VERSION < 300
    mi_option_set(mi_option_eager_commit_delay, 0);
#endif
#if MI_MALLOC_VERSION < 210
    mi_option_disable(mi_option_allow_decommit);
#else
    mi_option_set(mi_option_reset_delay, -1);
#endif
    std::set_new_handler([] { throw std::bad_alloc(); }); // without one, mimalloc's `new` aborts
}

#if defined(__ELF__) && MI_MALLOC_VERSION >= 212
/// mimalloc reserves 1 GiB of address space at a time, which under `ulimit -v` may leave none for a simulator's memory.
void reserve_heap_in_small_steps() {
    mi_option_set(mi_option_arena_reserve, 128 << 10); // in KiB
}

/// The libraries allocate before `main` begins. The loader calls this even earlier.
[[gnu::section(".preinit_array"), gnu::used]] void (*before_libraries)() = reserve_heap_in_small_steps;
#endif

} // namespace
} // namespace quadc::cli

int main(int argc, char** argv) {
    using namespace quadc::cli;
    configure_heap();
    quadc::courses::add_intermediate_codes();
    const std::vector<std::string> words(argv + 1, argv + argc);
    const auto work = [&] { return with_failures_reported([&] { return dispatch(words); }); };
    return with_failures_reported([&] { return quadc::run_interruptibly(work); });
}
