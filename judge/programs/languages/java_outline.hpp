#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct JavaOutline {
    /// The name that javac requires the file to have, or empty.
    std::string public_class;
    /// The binary names, with their package, of the classes that declare `main`.
    std::vector<std::string> main_classes;
    /// Whether `main` stands outside any class, as Java 25 allows. The file then gives the class its name.
    bool is_compact = false;
    /// The same for the classes that are nested in no other.
    std::vector<std::string> top_classes;
    /// The plain names of all its classes.
    std::set<std::string> class_names;
};

JavaOutline outline_java(std::string_view source);

}  // namespace judge
