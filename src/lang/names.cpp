// A hash table with linear probing.
#include "lang/names.h"

namespace quadc::lang {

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
    std::size_t slot = std::hash<std::string_view>{}(spelling)&mask;
    while (slots_[slot] && spellings_[slots_[slot]] != spelling) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

} // namespace quadc::lang
