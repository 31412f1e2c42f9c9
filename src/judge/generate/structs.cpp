// Flattens a struct into its scalar fields. The indices of all the arrays on the way to a field become its own.
#include "judge/generate/structs.h"

namespace quadc::judge::generate {
namespace {

/// `path` has the extents and selectors that lead to a value of the record's type.
void add_members(Context& context, Variable& whole, const Record& record, const Variable& path) {
    for (const Field& field : record.fields) {
        Variable member = path;
        member.selectors.back() += '.' + field.name;
        if (field.length > 0) {
            member.extents.push_back(field.length);
            member.selectors.emplace_back();
        }
        if (field.record != nullptr) {
            add_members(context, whole, *field.record, member);
        } else {
            whole.members.push_back(context.new_variable(std::move(member)));
        }
    }
}

void add_members(Context& context, Variable& whole) {
    add_members(context, whole, *whole.record,
                {.name = whole.name,
                 .extents = whole.extents,
                 .indirection = whole.indirection,
                 .is_shared = true,
                 .whole = &whole,
                 .selectors = std::vector<std::string>(whole.extents.size() + 1)});
}

} // namespace

void define_structs(Context& context) {
    Random& random = context.random;
    std::deque<Record>& records = context.program.records;
    for (int count = random.between(1, 3); count > 0; --count) {
        Record record{context.fresh_name('S')};
        for (int fields = random.between(1, 3); fields > 0; --fields) {
            Field& field = record.fields.emplace_back(Field{context.fresh_name('m')});
            if (!records.empty() && random.chance(30)) {
                field.record = &records.front();
            }
            if (context.tries(Feature::Arrays, 35)) {
                field.length = field.record != nullptr ? 2 : random.between(2, 4);
            }
        }
        records.push_back(std::move(record));
    }
}

void declare_struct(Writer& writer, const Record& record) {
    Context& context = writer.context;
    Variable* whole = context.new_variable({.name = context.fresh_name('r'), .record = &record});
    if (context.tries(Feature::Arrays, 30)) {
        whole->extents = {writer.random.between(2, 3)};
    }
    add_members(context, *whole);
    writer.add({.kind = Kind::Declare, .variables = {whole}});
    for (Variable* member : whole->members) {
        writer.for_each_element(member, [&](Expression* element) {
            writer.assign(element, writer.expressions.integer(1, Access::Private));
        });
    }
    context.visible.insert(context.visible.end(), whole->members.begin(), whole->members.end());
}

std::vector<Variable*> struct_parameter(Context& context, const Record& record) {
    Variable* whole = context.new_variable({.name = context.fresh_name('p'), .indirection = 1, .record = &record});
    add_members(context, *whole);
    return whole->members;
}

} // namespace quadc::judge::generate
