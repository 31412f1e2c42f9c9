// Lays out a class file: its header, fields, methods and attributes.
#include "nullcat/jvm/class_writer.h"

#include "nullcat/jvm/method_generator.h"
#include "nullcat/messages.h"
#include "support/text.h"

namespace quadc::nullcat {
namespace {

constexpr int class_file_version = 52;

class ClassWriter {
public:
    ClassWriter(Program& program, ClassFile& file, const Trace& trace)
        : program_(program), class_(*file.definition), info_(*class_.info), file_(file), pool_(file.pool),
          trace_(trace) {}

    /// The pool comes first in the file, but is complete only when all the rest has been written.
    std::string write() {
        ByteWriter rest;
        rest.u2(info_.flags.bits);
        rest.u2(pool_.type(class_.type));
        rest.u2(pool_.type(info_.superclass));
        Table interfaces;
        for (const TypeRef implemented : info_.interfaces) {
            interfaces.add().u2(pool_.type(implemented));
        }
        Table fields;
        for (const FieldDefinition& field : class_.fields) {
            write_field(fields.add(), field);
        }
        Table methods;
        for (const MethodDefinition& method : class_.methods) {
            write_method(methods.add(), method);
        }
        rest.append(interfaces.bytes() + fields.bytes() + methods.bytes() + class_attributes().bytes());

        ByteWriter out;
        out.u4(class_file_magic);
        out.u4(class_file_version);
        pool_.write(out);
        out.append(rest.bytes);
        return std::move(out.bytes);
    }

private:
    void add_attribute(Table& attributes, std::string_view name, std::string_view contents) {
        ByteWriter& out = attributes.add();
        out.u2(pool_.text(name));
        out.u4(contents.size());
        out.append(contents);
    }

    void add_table(Table& attributes, std::string_view name, const Table& table) {
        if (!table.empty()) {
            add_attribute(attributes, name, table.bytes());
        }
    }

    void add_text(Table& attributes, std::string_view name, std::string_view text) {
        ByteWriter index;
        index.u2(pool_.text(text));
        add_attribute(attributes, name, index.bytes);
    }

    /// Lets Java code see type arguments, where there are any.
    void add_signature(Table& attributes, std::string_view text) {
        if (text.find('<') != std::string_view::npos) {
            add_text(attributes, "Signature", text);
        }
    }

    /// The signatures of some types in a row. Notes the nested classes among them, which javac must be told about.
    std::string signatures(std::span<const TypeRef> types) {
        std::string text;
        for (const TypeRef type : types) {
            note_nested_classes(type);
            text += signature(type);
        }
        return text;
    }

    void note_nested_classes(TypeRef type) {
        if (type->is(TypeKind::Array)) {
            note_nested_classes(type->element);
        }
        for (const TypeRef argument : type->arguments) {
            note_nested_classes(argument);
        }
        const ClassInfo* info = type->name.find('$') != std::string::npos ? program_.classes.find(type->name) : nullptr;
        if (info != nullptr && info->nesting && nested_classes_.emplace(info->name, &*info->nesting).second) {
            note_nested_classes(program_.types.class_type(info->nesting->outer));
        }
    }

    void write_field(ByteWriter& out, const FieldDefinition& definition) {
        const Field& field = *definition.field;
        out.u2(field.flags.bits);
        out.u2(pool_.text(field.name));
        out.u2(pool_.text(descriptor(field.type)));
        Table attributes;
        add_signature(attributes, signatures({&field.type, 1}));
        add_table(attributes, "RuntimeVisibleAnnotations", annotations(definition.annotations));
        out.append(attributes.bytes());
    }

    void write_method(ByteWriter& out, const MethodDefinition& definition) {
        const Method& method = *definition.method;
        out.u2(method.flags.bits);
        out.u2(pool_.text(method.name));
        out.u2(pool_.text(method.descriptor()));
        Table attributes;
        if (const Code& code = file_.code.emplace_back(generate(definition)); !code.bytes.empty()) {
            add_attribute(attributes, "Code", code_attribute(code));
        }
        add_signature(attributes, "(" + signatures(method.parameters) + ")" + signatures({&method.result, 1}));
        add_table(attributes, "RuntimeVisibleAnnotations", annotations(definition.annotations));
        out.append(attributes.bytes());
    }

    Code generate(const MethodDefinition& definition) {
        try {
            return definition.body != nullptr ? generate_method(program_, class_, definition, pool_, trace_) : Code();
        } catch (const MethodTooLarge&) {
            const std::string& name = definition.method->name;
            const std::string subject = name == class_initialiser_name ? "initialising this file's variables"
                                        : name == constructor_name     ? "constructing this object"
                                                                       : "'" + name + "'";
            class_.file->diagnostics().error(definition.place, messages::method_too_large, subject);
            return {};
        }
    }

    std::string code_attribute(const Code& code) {
        ByteWriter out;
        out.u2(code.max_stack);
        out.u2(code.max_locals);
        out.u4(code.bytes.size());
        out.append(code.bytes);
        out.u2(0); // no exception handlers
        Table attributes;
        add_table(attributes, "StackMapTable", code.frames);
        add_table(attributes, "LineNumberTable", line_numbers(code));
        add_table(attributes, "LocalVariableTable", local_variables(code));
        out.append(attributes.bytes());
        return std::move(out.bytes);
    }

    static Table line_numbers(const Code& code) {
        Table table;
        for (const auto& [address, line] : code.lines) {
            if (line <= UINT16_MAX) {
                ByteWriter& out = table.add();
                out.u2(address);
                out.u2(line);
            }
        }
        return table;
    }

    /// For debuggers, and for the JVM's account of what was null.
    Table local_variables(const Code& code) {
        Table table;
        for (const auto& [local, slot, begin, end] : code.locals) {
            if (!local->name.empty() && begin < end) {
                ByteWriter& out = table.add();
                out.u2(begin);
                out.u2(end - begin);
                out.u2(pool_.text(local->name));
                out.u2(pool_.text(descriptor(local->type)));
                out.u2(slot);
            }
        }
        return table;
    }

    Table annotations(std::span<const AnnotationUse> uses) {
        Table table;
        for (const AnnotationUse& use : uses) {
            ByteWriter& out = table.add();
            out.u2(pool_.text(descriptor(use.type)));
            out.u2(use.values.size());
            for (const auto& [element, constant] : use.values) {
                out.u2(pool_.text(element->name));
                write_element_value(out, element->result, *constant);
            }
        }
        return table;
    }

    /// The constant's own type may be narrower than the element's.
    void write_element_value(ByteWriter& out, TypeRef type, const Expr& constant) {
        if (type->is(TypeKind::Array)) {
            out.u1('[');
            out.u2(1);
            write_element_value(out, type->element, constant);
        } else if (!type->is_primitive()) {
            out.u1('s');
            out.u2(pool_.text(constant.text));
        } else {
            const double real =
                constant.type->is(TypeKind::Double) ? constant.real : static_cast<double>(constant.integer);
            out.u1(primitive_of(type).descriptor);
            out.u2(type->kind <= TypeKind::Long ? pool_.whole_number(type->kind, constant.integer)
                                                : pool_.real_number(type->kind, real));
        }
    }

    /// `@Retention(RUNTIME)`.
    void write_retention(ByteWriter& out) {
        out.u2(pool_.text(descriptor(program_.types.class_type(retention_class))));
        out.u2(1);
        out.u2(pool_.text("value"));
        out.u1('e');
        out.u2(pool_.text("Ljava/lang/annotation/RetentionPolicy;"));
        out.u2(pool_.text("RUNTIME"));
    }

    Table inner_classes() {
        Table table;
        for (const auto& [name, nesting] : nested_classes_) {
            ByteWriter& out = table.add();
            out.u2(pool_.type(program_.types.class_type(name)));
            out.u2(pool_.type(program_.types.class_type(nesting->outer)));
            out.u2(pool_.text(nesting->name));
            out.u2(nesting->flags.bits);
        }
        return table;
    }

    Table class_attributes() {
        Table attributes;
        add_text(attributes, "SourceFile",
                 printable(std::filesystem::path(class_.file->source().name()).filename().string()));
        add_signature(attributes, signatures({&info_.superclass, 1}) + signatures(info_.interfaces));
        Table uses = annotations(class_.annotations);
        if (info_.flags.has(Flags::Annotation)) {
            write_retention(uses.add());
        }
        add_table(attributes, "RuntimeVisibleAnnotations", uses);
        add_table(attributes, "InnerClasses", inner_classes());
        return attributes;
    }

    static constexpr std::string_view retention_class = "java/lang/annotation/Retention";

    Program& program_;
    const ClassDefinition& class_;
    const ClassInfo& info_;
    ClassFile& file_;
    ConstantPool& pool_;
    const Trace& trace_;
    std::map<std::string_view, const Nesting*> nested_classes_;
};

} // namespace

ClassFile write_class(Program& program, const ClassDefinition& definition, const Trace& backpatch_trace) {
    ClassFile file{&definition};
    try {
        file.bytes = ClassWriter(program, file, backpatch_trace).write();
    } catch (const ClassTooLarge& excess) {
        constexpr std::size_t longest_shown = 80;
        definition.file->diagnostics().error(definition.place, messages::class_too_large,
                                             definition.info->name.substr(0, longest_shown), excess.reason);
    }
    return file;
}

} // namespace quadc::nullcat
