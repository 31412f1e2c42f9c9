// Joins a target's selector and printer to the shared register allocator, and chooses the order of the functions.
#include "target/code_generator.h"

namespace quadc::target {
namespace {

/// The defined functions. `main` comes first, because MARS and the MiniMachine start at the first instruction.
std::deque<ir::FunctionId> order_of_text(const ir::Module& module) {
    const ir::FunctionId main = module.find_defined("main");
    std::deque<ir::FunctionId> order;
    for (const ir::FunctionId id : module.functions.ids()) {
        if (id == main) {
            order.push_front(id);
        } else if (!module.functions[id].is_external()) {
            order.push_back(id);
        }
    }
    return order;
}

} // namespace

CodeGenerator::CodeGenerator(const Target& target, ir::Module& module, CodeOptions options)
    : target_(target), module_(module), options_(std::move(options)) {
    if (!target.has_registers()) {
        return;
    }
    back_end_ = target.make_back_end(module, options_);
    allocator_.emplace(module, machine(), options_.level, options_.verify, options_.observer);
    unprinted_ = order_of_text(module);
    functions_ = options_.level > 0 ? back_end_.selector->calls().bottom_up()
                                    : std::vector(unprinted_.begin(), unprinted_.end());
    if (options_.storage != nullptr) {
        back_end_.printer->record_globals(*options_.storage);
    }
}

codegen::Function CodeGenerator::select(ir::FunctionId id) {
    return back_end_.selector->select_function(id);
}

codegen::Function CodeGenerator::allocate(codegen::Function code) {
    return allocator_->allocate(std::move(code));
}

void CodeGenerator::emit(codegen::Function code) {
    const ir::FunctionId id = code.id;
    waiting_.emplace(id, std::move(code));
    while (!unprinted_.empty() && waiting_.contains(unprinted_.front())) {
        print(waiting_.at(unprinted_.front()));
        waiting_.erase(unprinted_.front());
        unprinted_.pop_front();
    }
}

void CodeGenerator::print(const codegen::Function& code) {
    back_end_.printer->print_function(code);
    if (options_.storage != nullptr) {
        options_.storage->frames[code.id] = back_end_.printer->record_frame();
    }
    if (options_.sink) {
        back_end_.printer->hand_over(options_.sink);
    }
}

Assembly CodeGenerator::finish() {
    return target_.has_registers() ? back_end_.printer->finish() : target_.write(module_, options_);
}

Assembly generate_code(const Target& target, ir::Module module, CodeOptions options) {
    CodeGenerator generator(target, module, std::move(options));
    for (const ir::FunctionId id : generator.functions()) {
        generator.emit(generator.allocate(generator.select(id)));
    }
    return generator.finish();
}

} // namespace quadc::target
