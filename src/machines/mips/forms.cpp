// Joins the tables of basic instructions and pseudo-instructions into one for each syntax.
#include "machines/mips/forms.h"

#include "support/text.h"

namespace quadc::machines::mips {
namespace {

constexpr std::string_view mars_kernel_instructions = "mfc0 mtc0 eret";
constexpr std::string_view spim_kernel_instructions =
    "rfe tlbp tlbr tlbwi tlbwr cache cfc0 ctc0 deret di ei rdpgpr wrpgpr";

/// SPIM knows these names, so they cannot be labels. It ignores most of them, with a complaint.
constexpr std::string_view spim_other_instructions =
    "bc1fl bc1tl bc2f bc2fl bc2t bc2tl beql bgezall bgezl bgtzl blezl bltzall bltzl bnel cfc1 cfc2 cop2 ctc1 ctc2 ehb "
    "ext ins ldc2 ldxc1 luxc1 lwc2 lwxc1 mfc2 mfhc1 mfhc2 mtc2 mthc1 mthc2 pref prefx rdhwr rotr rotrv sdbbp sdc2 "
    "sdxc1 "
    "seb seh suxc1 swc2 swxc1 synci wsbh c.f.s c.un.s c.ueq.s c.olt.s c.ult.s c.ole.s c.ule.s c.sf.s c.ngle.s c.seq.s "
    "c.ngl.s c.nge.s c.ngt.s c.f.d c.un.d c.ueq.d c.olt.d c.ult.d c.ole.d c.ule.d c.sf.d c.ngle.d c.seq.d c.ngl.d "
    "c.nge.d c.ngt.d";

/// SPIM takes these as MARS does, where spim_pseudo.cpp has no row for the operands.
constexpr std::string_view common_pseudo_instructions =
    "move neg negu not rol ror mulo mulou b beqz bnez blt bltu bge bgeu bgt bgtu ble bleu sgt sgtu ulw usw ulh ulhu "
    "ush ld sd mfc1.d mtc1.d";

void add_forms(Forms& forms, std::string_view spelling, Form form) {
    for (const std::string_view operands : split(form.operands, '|')) {
        forms[spelling].push_back({operands, form.basic, form.pseudo});
    }
}

void add_unsupported(Forms& forms, std::string_view spellings) {
    for (const std::string_view spelling : split(spellings, ' ')) {
        forms.try_emplace(spelling);
    }
}

Forms collect_forms(Syntax syntax) {
    Forms forms;
    for (const OpInfo& basic : op_table) {
        // SPIM needs the code of a `break`, and the flag of a conditional move.
        const bool needs_all = syntax == Syntax::Spim && (basic.op == Op::Break || basic.operands.ends_with('k'));
        add_forms(forms, basic.spelling,
                  {basic.operands.substr(needs_all ? basic.operands.find('|') + 1 : 0), &basic, nullptr});
    }
    add_unsupported(forms, mars_kernel_instructions);
    if (syntax == Syntax::Spim) {
        add_unsupported(forms, spim_kernel_instructions);
        add_unsupported(forms, spim_other_instructions);
        for (const Pseudo& pseudo : spim_pseudo_table()) {
            add_forms(forms, pseudo.spelling, {pseudo.operands, nullptr, &pseudo});
        }
    }
    for (const Pseudo& pseudo : pseudo_table()) {
        if (syntax == Syntax::Mars || is_listed(common_pseudo_instructions, pseudo.spelling)) {
            add_forms(forms, pseudo.spelling, {pseudo.operands, nullptr, &pseudo});
        }
    }
    return forms;
}

} // namespace

const Forms& forms_of(Syntax syntax) {
    if (syntax == Syntax::Spim) {
        static const Forms spim = collect_forms(Syntax::Spim);
        return spim;
    }
    static const Forms mars = collect_forms(Syntax::Mars);
    return mars;
}

/// There are eight condition flags. SPIM keeps `break 1` for its debugger, and crashes on a trap with a negative
/// number.
bool suits_spim(std::span<const Operand> operands, const Form& form) {
    const Op op = form.basic != nullptr ? form.basic->op : Op::Nop;
    if (op == Op::Break) {
        return operands[0].value != 1;
    }
    if (op >= Op::Teqi && op <= Op::Tltiu) {
        return operands[1].fits_unsigned_half();
    }
    const std::size_t flag = form.operands.find('k');
    return flag == std::string_view::npos || operands[flag].value < flag_count;
}

bool needs_kernel_mode(std::string_view instruction) {
    return is_listed(mars_kernel_instructions, instruction) || is_listed(spim_kernel_instructions, instruction);
}

} // namespace quadc::machines::mips
