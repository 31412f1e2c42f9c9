// Expands the addressing modes that the machine lacks: a label, an offset of over 16 bits, or a base without an offset.
#include "machines/mips/expansion.h"

namespace quadc::machines::mips {
namespace {

/// Accesses the address plus `past` bytes. It uses `lui` to load the upper half of that address into $at.
void access_far(const Expansion& e, Op op, Register value, Word past) {
    Operand address = e.last;
    address.value += past;
    e.code.emit({Op::Lui, reg::at}, Part::HighOfSum, address);
    if (address.base) {
        e.emit(Op::Addu, reg::at, reg::at, *address.base);
    }
    e.code.emit({op, value, reg::at}, Part::LowSigned, address);
}

/// SPIM takes an offset from 32768 to 65535 for a negative one, and does not add a base that is $zero.
void access_as_spim(const Expansion& e, Op op, Register value, Word past) {
    Operand address = e.last;
    address.value += past;
    address.base = address.base != reg::zero ? address.base : std::nullopt;
    if (address.kind == Operand::Kind::BaseAlone || address.fits_signed_half() || address.fits_unsigned_half()) {
        e.emit_with(op, value, address.base.value_or(reg::zero), static_cast<std::int16_t>(address.value));
    } else {
        access_far({e.code, e.op, e.other, e.a, e.b, address, e.second}, op, value, 0);
    }
}

/// An unaligned access, or an access to two words, needs two instructions. This emits one of them.
void access_piece(const Expansion& e, Op op, Register value, Word past) {
    const Operand& address = e.last;
    if (e.code.dialect().is_spim()) {
        access_as_spim(e, op, value, past);
    } else if (address.kind == Operand::Kind::BaseAlone || (past == 0 && address.base && address.fits_signed_half())) {
        e.emit_with(op, value, *address.base, address.value + past);
    } else {
        access_far(e, op, value, past);
    }
}

} // namespace

void expanders::load_address(const Expansion& e) {
    const Operand& address = e.last;
    if (address.kind == Operand::Kind::BaseAlone) {
        e.emit_with(Op::Addi, e.a, *address.base, 0);
    } else if (!address.base && address.fits_signed_half()) {
        e.emit_with(Op::Addiu, e.a, reg::zero, address.value);
    } else if (address.fits_unsigned_half()) {
        e.emit_with(Op::Ori, address.base ? reg::at : e.a, reg::zero, address.value);
    } else {
        e.load_wide(address, address.base ? reg::at : e.a);
    }
    if (address.base && address.kind != Operand::Kind::BaseAlone) {
        e.emit(Op::Add, e.a, *address.base, reg::at);
    }
}

/// MARS has no short form of `l.s $f0, 4($sp)`, though it has one of `lwc1 $f0, 4($sp)`, which is a basic instruction.
void expanders::access(const Expansion& e) {
    const Operand& address = e.last;
    if (e.code.dialect().is_spim()) {
        access_as_spim(e, e.op, e.a, 0);
    } else if (address.kind == Operand::Kind::BaseAlone || (address.fits_signed_half() && !address.base)) {
        e.emit_with(e.op, e.a, address.base.value_or(reg::zero), address.value);
    } else if (address.fits_unsigned_half() && e.op < Op::Lwc1) {
        e.emit_with(Op::Ori, reg::at, reg::zero, address.value);
        if (address.base) {
            e.emit(Op::Addu, reg::at, reg::at, *address.base);
        }
        e.emit_with(e.op, e.a, reg::at, 0);
    } else {
        access_far(e, e.op, e.a, 0);
    }
}

void expanders::access_unaligned_word(const Expansion& e) {
    access_piece(e, e.op, e.a, 3);
    access_piece(e, e.other, e.a, 0);
}

void expanders::load_unaligned_half(const Expansion& e) {
    access_piece(e, e.op, e.a, 1);
    access_piece(e, Op::Lbu, reg::at, 0);
    e.emit_with(Op::Sll, e.a, e.a, 8);
    e.emit(Op::Or, e.a, e.a, reg::at);
}

/// Rotates the register to bring its second byte down, and back again.
void expanders::store_unaligned_half(const Expansion& e) {
    const auto rotate = [&](Op out, Op along) {
        e.emit_with(out, reg::at, e.a, 24);
        e.emit_with(along, e.a, e.a, 8);
        e.emit(Op::Or, e.a, e.a, reg::at);
    };
    access_piece(e, Op::Sb, e.a, 0);
    rotate(Op::Sll, Op::Srl);
    access_piece(e, Op::Sb, e.a, 1);
    rotate(Op::Srl, Op::Sll);
}

void expanders::access_pair(const Expansion& e) {
    access_piece(e, e.op, e.a, 0);
    access_piece(e, e.op, e.register_after(e.a), sizeof(Word));
}

} // namespace quadc::machines::mips
