// Interned names. Each spelling is stored once, so comparing names, or finding what one stands for, takes one step.
#pragma once

#include "support/id.h"

#include <string>
#include <string_view>
#include <vector>

namespace quadc::lang {

using NameId = Id<struct NameTag>;

class Names {
public:
    NameId intern(std::string_view spelling);

    /// No id if the spelling was never interned.
    NameId find(std::string_view spelling) const { return slots_[slot_for(spelling)]; }

    /// Valid until the next name is interned.
    std::string_view operator[](NameId name) const { return spellings_[name]; }
    std::size_t size() const { return spellings_.size(); }

private:
    std::size_t slot_for(std::string_view spelling) const;

    IdVector<NameId, std::string> spellings_;
    std::vector<NameId> slots_ = std::vector<NameId>(256); ///< open addressing; a power of two, at most half full
};

} // namespace quadc::lang
