// A hash table with linear probing.
#include "lang/names.h"

namespace quadc::lang {
namespace {

/// FNV-1a, with the high half folded into the low bits that choose the slot.
std::size_t hash_of(std::string_view spelling) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char letter : spelling) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
    }
    return hash ^ hash >> 32;
}

} // namespace

NameId Names::intern(std::string_view spelling) {
    NameId& slot = slots_[slot_for(spelling)];
    if (slot) {
        return slot;
    }
    const NameId name = slot = spellings_.add(std::string(spelling));
    if (2 * spellings_.size() > slots_.size()) {
        slots_.assign(2 * slots_.size(), NameId());
        for (const NameId known : spellings_.ids()) {
            slots_[slot_for(spellings_[known])] = known;
        }
    }
    return name;
}

std::size_t Names::slot_for(std::string_view spelling) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = hash_of(spelling) & mask;
    while (slots_[slot] && spellings_[slots_[slot]] != spelling) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

} // namespace quadc::lang
