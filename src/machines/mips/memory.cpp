// The uncommon ways through memory: a first touch, and a fault.
#include "machines/mips/memory.h"

#include "machines/machine.h"
#include "machines/mips/messages.h"

namespace quadc::machines::mips {

Memory::Page& Memory::touch(Word address, Word size) {
    if (!contains(address)) {
        throw Fault{messages::bad_address.with(address)};
    }
    if (address % size != 0) {
        throw Fault{messages::misaligned.with(address, size)};
    }
    if (pages_used_ == memory_bytes / page_bytes) {
        const std::size_t above = address / page_bytes + 1;
        const bool grows_down = pages_[above] != nullptr;
        throw Fault{messages::out_of_memory.with(grows_down ? messages::endless_recursion.pattern : "")};
    }
    ++pages_used_;
    return *(pages_[address / page_bytes] = std::make_unique<Page>());
}

void Memory::store_bytes(Word address, std::string_view bytes) {
    while (!bytes.empty()) {
        const std::size_t copied = bytes.copy(locate(address, 1), page_bytes - address % page_bytes);
        address += copied;
        bytes.remove_prefix(copied);
    }
}

Word Memory::peek(Word address) const {
    Word word = 0;
    if (const Page* page = pages_[address / page_bytes].get()) {
        std::memcpy(&word, page->data() + address % page_bytes, sizeof(word));
    }
    return word;
}

} // namespace quadc::machines::mips
