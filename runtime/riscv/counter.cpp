// A plugin for qemu that counts what a RISC-V program executes, for `quadc run --stats` and the benchmark.
// The cost models a small in-order core: docs/optimiser.md gives the weights. Both counts repeat exactly.
#include <cinttypes>
#include <cstddef>
#include <cstdio>
#include <cstring>

// Version 1 of qemu's plugin interface, for which distributions ship no header.
extern "C" {
using PluginId = std::uint64_t;
int qemu_plugin_version = 1;
int qemu_plugin_install(PluginId plugin, const void* machine, int argument_count, char** arguments);
void qemu_plugin_register_vcpu_tb_trans_cb(PluginId plugin, void (*callback)(PluginId, void* block));
void qemu_plugin_register_atexit_cb(PluginId plugin, void (*callback)(PluginId, void*), void* data);
void qemu_plugin_register_vcpu_tb_exec_inline(void* block, int operation, void* counter, std::uint64_t amount);
std::size_t qemu_plugin_tb_n_insns(const void* block);
void* qemu_plugin_tb_get_insn(const void* block, std::size_t index);
const void* qemu_plugin_insn_data(const void* instruction);
std::size_t qemu_plugin_insn_size(const void* instruction);
}

namespace {

/// The instructions whose bits under `mask` are `match` cost `weight`.
struct Price {
    std::uint32_t mask;
    std::uint32_t match;
    int weight;
};

/// The first row that matches counts.
constexpr Price prices[] = {
    {0x0000'E001, 0x0000'0000, 1},  // c.addi4spn
    {0x0000'E003, 0x0000'0002, 1},  // c.slli
    {0x0000'8001, 0x0000'0000, 2},  // the other compressed instructions of this shape are loads
    {0x0000'007B, 0x0000'0003, 2},  // loads
    {0xFE00'4077, 0x0200'0033, 3},  // multiplications
    {0xFE00'4077, 0x0200'4033, 20}, // divisions and remainders
    {0xB800'007F, 0x1800'0053, 20}, // fdiv and fsqrt
    {0xF800'007F, 0x2000'0053, 1},  // fsgnj, which is also fmv.s, fneg and fabs
    {0xE000'007F, 0xE000'0053, 1},  // moves between the two kinds of register
    {0x0000'007F, 0x0000'0053, 3},  // other floating-point operations
    {0x0000'0073, 0x0000'0043, 3},  // fused multiply-adds
};

std::uint64_t executed = 0;
std::uint64_t total_cost = 0;

int weight_of(const void* instruction) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, qemu_plugin_insn_data(instruction), qemu_plugin_insn_size(instruction));
    for (const Price& price : prices) {
        if ((bits & price.mask) == price.match) {
            return price.weight;
        }
    }
    return 1;
}

void instrument(PluginId /*plugin*/, void* block) {
    constexpr int add_to_counter = 0;
    const std::size_t length = qemu_plugin_tb_n_insns(block);
    std::uint64_t cost = 0;
    for (std::size_t index = 0; index < length; ++index) {
        cost += weight_of(qemu_plugin_tb_get_insn(block, index));
    }
    qemu_plugin_register_vcpu_tb_exec_inline(block, add_to_counter, &executed, length);
    qemu_plugin_register_vcpu_tb_exec_inline(block, add_to_counter, &total_cost, cost);
}

void report(PluginId /*plugin*/, void* /*data*/) {
    std::fprintf(stderr, "instructions: %" PRIu64 "\ncost: %" PRIu64 "\n", executed, total_cost);
}

} // namespace

int qemu_plugin_install(PluginId plugin, const void* /*machine*/, int /*argument_count*/, char** /*arguments*/) {
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, instrument);
    qemu_plugin_register_atexit_cb(plugin, report, nullptr);
    return 0;
}
