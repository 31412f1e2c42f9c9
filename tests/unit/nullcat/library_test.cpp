// Reads the JDK's own class files, whole and damaged.
#include "catch.h"

#include "nullcat/library/class_reader.h"
#include "nullcat/library/class_table.h"
#include "support/failure.h"

#include <random>

using namespace quadc::nullcat;

namespace {

const ModuleImage& jdk() {
    static const ModuleImage image(find_jdk() / "lib" / "modules");
    return image;
}

std::vector<ModuleImage::ClassFile> classes_of_java_base() {
    std::vector<ModuleImage::ClassFile> found;
    for (const auto& [package, files] : jdk().packages()) {
        if (!package.empty() && files.front().module == "java.base") {
            found.insert(found.end(), files.begin(), files.end());
        }
    }
    return found;
}

bool is_refused(std::string_view bytes) {
    TypeTable types;
    try {
        read_class_file(bytes, types);
    } catch (const quadc::InputError&) {
        return true;
    }
    return false;
}

} // namespace

TEST_CASE("every class of java.base is read, and its signatures agree with its descriptors") {
    TypeTable types;
    std::size_t classes = 0;
    std::vector<std::string> wrong;
    for (const ModuleImage::ClassFile& file : classes_of_java_base()) {
        ++classes;
        const std::unique_ptr<ClassInfo> info = read_class_file(jdk().read(file), types);
        if (info->name != std::string(file.package) + "/" + std::string(file.name)) {
            wrong.push_back(info->name);
        }
        for (const auto& [name, method] : info->methods) {
            const bool is_plain = method.result->is(TypeKind::Class) || method.result->is_primitive();
            if (is_plain && types.erasure(method.result) != method.erased_result) {
                wrong.push_back(info->name + "." + name);
            }
        }
    }
    CHECK(classes > 5000);
    CAPTURE(wrong);
    CHECK(wrong.empty());
}

TEST_CASE("a class file cut short anywhere is refused, and one with a changed byte is read or refused") {
    const std::string whole = jdk().read(*jdk().find("java/util", "Map$Entry"));
    CHECK_FALSE(is_refused(whole));
    std::size_t cuts_refused = 0;
    for (std::size_t size = 0; size < whole.size(); ++size) {
        cuts_refused += is_refused(whole.substr(0, size)) ? 1 : 0;
    }
    CHECK(cuts_refused == whole.size());

    std::mt19937 random(1);
    int changes_refused = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        std::string damaged = whole;
        damaged[random() % damaged.size()] = static_cast<char>(random());
        changes_refused += is_refused(damaged) ? 1 : 0;
    }
    CHECK(changes_refused > 0);
}

TEST_CASE("type arguments follow a class up through its supertypes") {
    TypeTable types;
    ClassPath path(find_jdk(), {}, types);
    ClassTable classes(path, types);
    const TypeRef strings = types.class_type("java/util/ArrayList", {types.string()});
    CHECK(to_string(classes.as_supertype(strings, "java/lang/Iterable")) == "Iterable<String>");
    CHECK(classes.is_subtype(strings, types.class_type("java/util/List")));
    CHECK_FALSE(classes.is_subtype(strings, types.class_type("java/util/List", {types.object()})));
    CHECK(classes.methods_of(types.class_type("java/lang/StringBuilder"), "length").size() == 1);
    CHECK(classes.find("java/util/NoSuchClass") == nullptr);
}
